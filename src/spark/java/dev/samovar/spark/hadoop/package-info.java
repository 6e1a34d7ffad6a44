/** Hadoop's file systems as those of {@code java.nio}, as far as sources, targets and the commit use them. */
package dev.samovar.spark.hadoop;
