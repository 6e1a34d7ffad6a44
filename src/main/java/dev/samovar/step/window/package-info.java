/** Gives each row values that depend on the other rows of its group. {@link dev.samovar.step.window.Windows} leads. */
package dev.samovar.step.window;
