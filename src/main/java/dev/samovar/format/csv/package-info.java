/** Delimited text. */
package dev.samovar.format.csv;
