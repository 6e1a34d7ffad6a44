/** What all file formats share: finding and opening files, titles and headers, declared columns, staged output. */
package dev.samovar.format;
