/** Jobs: their tasks, a file for each, and the tasks that follow any run. */
package dev.samovar.job;
