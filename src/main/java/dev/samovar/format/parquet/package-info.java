/**
 * Parquet, both ways. parquet-java supplies the file's structures and the rarer encodings. Its reader and writer need
 * Hadoop and work a value at a time, so pages are moved to and from columns here.
 */
package dev.samovar.format.parquet;
