/**
 * Sorts any number of rows. {@link dev.samovar.step.sorting.Ordering} turns the values of a row into a key whose bytes
 * compare as the values do, and {@link dev.samovar.step.sorting.Sorter} puts rows in the order of such keys.
 */
package dev.samovar.step.sorting;
