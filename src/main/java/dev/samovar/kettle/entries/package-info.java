/** The translations of job entries, by family. */
package dev.samovar.kettle.entries;
