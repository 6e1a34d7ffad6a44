/**
 * Options, declared once. A record's components are read from YAML by {@link dev.samovar.spec.Binder}, and the same
 * record gives the help, the reference and the JSON Schema.
 *
 * <p>Every command passes through here before it reads a row, so code that a correct route reaches avoids streams,
 * lambdas and regular expressions, which are slow the first time.
 */
package dev.samovar.spec;
