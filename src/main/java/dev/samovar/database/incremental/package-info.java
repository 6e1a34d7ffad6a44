/** Reads only the rows of a table or query that are new or changed since the last run. */
package dev.samovar.database.incremental;
