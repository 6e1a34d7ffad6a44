/** Rows about files, rather than from them. */
package dev.samovar.format.listing;
