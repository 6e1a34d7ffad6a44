/** The command line. */
package dev.samovar.cli;
