package dev.samovar.profile;

import org.jspecify.annotations.Nullable;

/**
 * Something that is wrong, and a step that would put it right.
 *
 * @param finding what is wrong, as a phrase that does not name the column
 * @param column null for what concerns whole rows
 * @param step the step as one line of YAML, such as {@code dedup: all}
 * @param safe whether it neither loses nor invents information, so that it may be applied without asking
 */
public record Fix(@Nullable String column, String finding, String step, boolean safe) {}
