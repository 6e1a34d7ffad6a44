/**
 * What one task of a cluster does: it binds the route again and runs its stages on a share of the rows. Nothing here
 * uses Spark's classes, so it is part of the default package.
 */
package dev.samovar.spark.task;
