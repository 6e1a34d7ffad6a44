/** Plans a route as Spark jobs. Spark supplies the partitions, shuffles, broadcasts and retries; tasks run our steps. */
package dev.samovar.spark;
