/** What a project keeps between runs, under {@code .samovar/}. */
package dev.samovar.state;
