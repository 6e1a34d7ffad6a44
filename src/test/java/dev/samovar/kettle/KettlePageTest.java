package dev.samovar.kettle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The table of steps in docs/kettle.md is made from their declarations. {@code -Dreference=write} writes it anew. */
class KettlePageTest {
    private static final Pattern TABLE =
            Pattern.compile("(?s)(?<=<!-- steps: see KettlePageTest -->\n).*?(?=<!-- end of steps -->)");

    @Test
    void listsEveryStep() throws IOException {
        StringBuilder table = new StringBuilder("| Step | 中文名称 | In a route |\n|---|---|---|\n");
        for (StepTypes.Family family : StepTypes.FAMILIES) {
            table.append("| **" + family.title() + "** | | |\n");
            family.types()
                    .forEach(type -> table.append(
                            "| " + type.english() + " | " + type.chinese() + " | " + type.counterpart() + " |\n"));
        }
        table.append("| **Job entries** | | |\n");
        EntryType.all()
                .forEach(type -> table.append(
                        "| " + type.english() + " | " + type.chinese() + " | " + type.counterpart() + " |\n"));
        Path page = Path.of("docs/kettle.md");
        if ("write".equals(System.getProperty("reference"))) {
            Files.writeString(
                    page,
                    TABLE.matcher(Files.readString(page)).replaceFirst(Matcher.quoteReplacement(table.toString())));
        }
        assertThat(Files.readString(page)).contains(table);
    }
}
