/** Scripts of SQL statements, in the dialects of the package {@code database}. */
package dev.samovar.format.sql;
