/** The aggregate functions, and the work of the steps that gather rows into groups. */
package dev.samovar.step.aggregate;
