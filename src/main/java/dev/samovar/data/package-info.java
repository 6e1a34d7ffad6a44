/** Types, schemas, columns and batches, the key table, and the spill. */
package dev.samovar.data;
