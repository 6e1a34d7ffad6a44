/** The plan of a route, and one run of it: counts, rejects, branches and the commit. */
package dev.samovar.engine;
