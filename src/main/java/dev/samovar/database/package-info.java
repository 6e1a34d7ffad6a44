/** Connections, tables and queries. What differs between databases is in one {@code Dialect} for each. */
package dev.samovar.database;
