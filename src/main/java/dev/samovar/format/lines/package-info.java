/** Text with one row a line and no quotes: logs and fixed-width files. */
package dev.samovar.format.lines;
