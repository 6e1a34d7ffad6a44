/** What goes wrong, in words for the user. */
package dev.samovar.problem;
