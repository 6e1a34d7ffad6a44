/** The lazy stream of batches, and what sources, steps and targets have in common. */
package dev.samovar.flow;
