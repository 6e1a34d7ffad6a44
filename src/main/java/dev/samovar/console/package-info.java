/** The web console of {@code serve}: its server, the JSON API, and the rules that keep both safe. */
package dev.samovar.console;
