/**
 * The machinery of the steps that work by key. Each starts in memory, within an {@link
 * dev.samovar.step.keyed.Allowance}; what does not fit goes to {@link dev.samovar.step.keyed.Partitions}, which are
 * worked on one by one in the same way. Rows take their {@linkplain dev.samovar.step.keyed.Numbered numbers} along, so
 * that the results can be put back in order.
 */
package dev.samovar.step.keyed;
