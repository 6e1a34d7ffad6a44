/** The translation of each type of step, by family. {@link dev.samovar.kettle.StepTypes} lists the families. */
package dev.samovar.kettle.steps;
