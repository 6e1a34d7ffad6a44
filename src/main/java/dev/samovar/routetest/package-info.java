/** Runs the tests that users write beside their routes. */
package dev.samovar.routetest;
