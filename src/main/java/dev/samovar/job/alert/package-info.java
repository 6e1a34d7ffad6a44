/** The ways in which a job tells people how a run went. */
package dev.samovar.job.alert;
