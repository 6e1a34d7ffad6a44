/** The {@code script} step: JavaScript on Rhino, which is loaded only by a route that has such a step. */
package dev.samovar.script;
