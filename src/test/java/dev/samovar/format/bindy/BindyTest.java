package dev.samovar.format.bindy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.apache.camel.dataformat.bindy.annotation.DataField;
import org.apache.camel.dataformat.bindy.annotation.FixedLengthRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class BindyTest {
    private static final String ORDER = """
            package acme;
            import org.apache.camel.dataformat.bindy.annotation.*;
            @CsvRecord(separator = "\\\\|", skipFirstLine = true, generateHeaderColumns = true, crlf = "UNIX")
            public class Order {
                @DataField(pos = 2) int quantity;
                @DataField(pos = 1) String code;
                @DataField(pos = 3, precision = 2) java.math.BigDecimal price;
                @DataField(pos = 4, pattern = "dd.MM.yyyy") java.util.Date day;
            }""";

    private TestProject project;

    @FixedLengthRecord
    public static class Mark {
        @DataField(pos = 1, length = 3)
        String word;
    }

    @FixedLengthRecord(length = 9, header = Mark.class, footer = Mark.class, crlf = "UNIX")
    public static class Payment {
        @DataField(pos = 1, length = 4, align = "L", trim = true)
        String name;

        @DataField(pos = 5, length = 5, paddingChar = '0')
        Integer cents;
    }

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new TestProject(folder);
    }

    private void putOrderInLib() throws Exception {
        String source =
                project.write("lib/Order.java", ORDER).path("lib/Order.java").toString();
        String bindy = Path.of(DataField.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())
                .toString();
        String[] arguments = {
            "-proc:none", "-cp", bindy, "-d", project.path("lib").toString(), source
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
    }

    @Test
    void aClassFromLibReadsAndWrites() throws Exception {
        putOrderInLib();
        String text = "code|quantity|price|day\n007|2|1.50|05.03.2021\n";
        project.write("in.txt", text + "\nbad|x|1.00|05.03.2021\n北京||2.00|\n");
        project.run("from: {bindy: in.txt, class: acme.Order}\nto: {csv: out.csv}\non-error: {reject: bad.csv}")
                .succeeded();
        assertThat(project.read("out.csv")).isEqualTo("code,quantity,price,day\n007,2,1.50,2021-03-05\n北京,,2.00,\n");
        assertThat(project.read("bad.csv")).contains("in.txt,4");

        project.write("in.csv", project.read("out.csv") + "a|b,1,1,\nbig,9999999999,1,\n");
        project.run("from: {csv: in.csv}\nto: {bindy: out.txt, class: acme.Order}\non-error: {reject: bad.csv}")
                .succeeded();
        assertThat(project.read("out.txt")).isEqualTo(text);
        assertThat(project.read("bad.csv")).contains("no value", "does not quote", "does not fit");
    }

    @Test
    void fixedLengthRecordsSkipTheirHeaderAndFooter() {
        String options = "class: '" + Payment.class.getName() + "'}";
        project.write("in.txt", "HEAD\n" + "Ann 00150\n".repeat(20_000) + "END\n");
        project.run("from: {bindy: in.txt, " + options + "\nto: [{csv: out.csv}, {bindy: out.txt, " + options + "]")
                .succeeded();
        assertThat(project.read("out.csv").equals("name,cents\n" + "Ann,150\n".repeat(20_000)))
                .isTrue();
        assertThat(project.read("out.txt").equals("Ann 00150\n".repeat(20_000))).isTrue();
    }

    @Test
    void aClassThatIsMissingOrPlainIsAMistake() {
        project.write("in.txt", "a\n");
        project.run("from: {bindy: in.txt, class: acme.Nothing}\nto: {csv: out.csv}")
                .failed(2, "route.yaml:1", "lib/");
        project.run("from: {bindy: in.txt, class: java.lang.String}\nto: {csv: out.csv}")
                .failed(2, "@CsvRecord");
    }
}
