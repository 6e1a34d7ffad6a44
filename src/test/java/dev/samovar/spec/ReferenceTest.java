package dev.samovar.spec;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReferenceTest {
    @Test
    void aKindAsMarkdown() {
        assertThat(Reference.markdown(Samples.Dedup.class)).isEqualTo("""
                ## dedup

                Drops repeated rows.

                Rows are compared exactly.

                ```yaml
                dedup: [name]
                ```

                | Option | Value | Default | Meaning |
                |---|---|---|---|
                | `by` | a column name, or a list of them | required | The key. May be given alone, without its name. |
                | `keep` | first or very-last | `first` | Which row stays. |
                | `else` | text |  | Takes a \\| b. |
                """);
    }

    @Test
    void aKindAsHelp() {
        assertThat(Reference.text(Samples.Dedup.class)).isEqualTo("""
                dedup: Drops repeated rows.

                Rows are compared exactly.

                Example:
                  dedup: [name]

                Options:
                  by: a column name, or a list of them (required)
                      The key. May be given alone, without its name.
                  keep: first or very-last (default first)
                      Which row stays.
                  else: text
                      Takes a | b.
                """);
    }

    @Test
    void aCatalogHasAnIndexAndNestedOptions() {
        assertThat(Reference.markdown(Samples.STEPS))
                .contains("| [`dedup`](#dedup) | Drops repeated rows. |", "## drop-missing")
                .contains("| (the value) | a mapping from a column name to a type |", "| `NAME.format` |");
        assertThat(Reference.markdown(Samples.SOURCES)).contains("| `skip-last` |", "| `origin.file` |");
    }
}
