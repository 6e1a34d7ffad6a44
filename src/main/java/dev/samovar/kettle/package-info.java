/** Translates the files of Kettle and Hop into routes and jobs. Nothing here moves a row. */
package dev.samovar.kettle;
