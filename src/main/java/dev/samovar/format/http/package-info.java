/** The {@code http} step. */
package dev.samovar.format.http;
