package dev.samovar.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.samovar.problem.Mistake;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"No", "007", "1.10", "~", "NULL", "height between :shortest and 226", "$.a", "count(*)", "😀"})
    void scalarsStayAsTyped(String value) {
        assertThat(valueOfA("a: " + value).text()).isEqualTo(value);
        assertThat(valueOfA("{a: " + value + "}").text()).isEqualTo(value);
    }

    @Test
    void onlyABareNullOrNothingIsNull() {
        assertThat(Stream.of("a: null", "a:", "{😀: 1, a: }").map(YamlTest::valueOfA))
                .allMatch(Node::isNull);
        assertThat(Stream.of("a: 'null'", "a: ''").map(YamlTest::valueOfA)).noneMatch(Node::isNull);
        assertThat(Yaml.parse("", "r.yaml").isNull()).isTrue();
    }

    @Test
    void nodesKnowTheirLinesAfterAByteOrderMark() {
        assertThat(valueOfA("\uFEFFb: 1\r\n\r\na: 2").place()).hasToString("r.yaml:3");
    }

    @Test
    void anchorsAndMergesWork() {
        assertThat(valueOfA("b: &x 1\na: *x").text()).isEqualTo("1");
        assertThat(valueOfA("b: &x {a: 1}\n<<: *x").text()).isEqualTo("1");
        assertThat(valueOfA("b: &x {a: 1}\n<<: *x\na: 2").text()).isEqualTo("2");
    }

    static Stream<Arguments> slips() {
        return Stream.of(
                arguments("to: {csv: out/${file.stem}.csv}", "put a value with ${...} in quotes"),
                arguments("log: note: done", "contains \": \" in quotes"),
                arguments("log: {message: note: done}", "contains \": \" in quotes"),
                arguments("sheet: *", "starts with * in quotes"),
                arguments("from: {csv: *.csv}", "starts with * in quotes"),
                arguments("fill: {*: 0}", "starts with * in quotes"),
                arguments("set: {a: nvl(b, 0)}", "put a value with commas in quotes"),
                arguments("set: {a:1}", "Put a space after the colon."),
                arguments("\tb: 1", "does not allow a tab"),
                arguments("csv: \"C:\\Users\\me.csv\"", "in single quotes"),
                arguments("csv: \"D:\\data\\me.csv\"", "in single quotes"),
                arguments("to：b\nc: 1", "Replace the full-width \"：\""),
                arguments("to: {csv：a.csv}", "Replace the full-width \"：\""),
                arguments("to: {csv: a.csv，header: false}", "Replace the full-width \"，\""),
                arguments("from: {path: $.a[*]}", "with brackets in quotes"),
                arguments("filter: \"a b\" > 1", "the other kind of quotes"),
                arguments("a: @home", "starts with punctuation"),
                arguments("a: !secret", "as a tag"),
                arguments("a: 'open\nb: 1", "Close the quote"),
                arguments("a: [1, 2\nb: 1\n", "Close every { and ["),
                arguments("first: 2", "\"first\" is given twice, first on line 1."),
                arguments("---\nb: 1", "a second YAML document"),
                arguments("a: \0", "U+0000"),
                arguments("a: &x [*x]", "no anchor before it"),
                arguments("a: " + "[".repeat(5000), "limit of 64 levels"));
    }

    @ParameterizedTest
    @MethodSource("slips")
    void aSlipGetsItsLineAndARemedy(String yaml, String advice) {
        assertThatThrownBy(() -> Yaml.parse("first: 1\n" + yaml, "r.yaml"))
                .isInstanceOf(Mistake.class)
                .hasMessageStartingWith("r.yaml:2: ")
                .hasMessageContaining(advice);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"password: *hunter2", "{password: a,hunter2}", "password: !hunter2", "password: hunter2: x"})
    void aFaultyLineIsNotShown(String yaml) {
        assertThatThrownBy(() -> Yaml.parse(yaml, "r.yaml")).hasMessageNotContaining("hunter2");
    }

    @Test
    void aliasesCannotMultiplyWithoutEnd() {
        StringBuilder yaml = new StringBuilder("a0: &a0 [x, x]\n");
        for (int i = 1; i < 40; i++) {
            yaml.append("a" + i + ": &a" + i + " [*a" + (i - 1) + ", *a" + (i - 1) + "]\n");
        }
        assertThatThrownBy(() -> Yaml.parse(yaml.toString(), "r.yaml"))
                .hasMessageContaining("limit of 1,000,000 values");
    }

    @Test
    void aFileMustExistAndBeSmallUtf8(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("r.yaml");
        assertThatThrownBy(() -> Yaml.read(file, "r.yaml"))
                .isInstanceOf(Mistake.class)
                .hasMessage("cannot read r.yaml: there is no such file.");
        Files.writeString(file, "a: 1\nb: 城市", Charset.forName("GBK"));
        assertThatThrownBy(() -> Yaml.read(file, "r.yaml")).hasMessageStartingWith("r.yaml:2: this line is not UTF-8.");
        Files.write(file, new byte[5 << 20]);
        assertThatThrownBy(() -> Yaml.read(file, "r.yaml")).hasMessageContaining("limit of 4,194,304 bytes");
    }

    private static Node.Scalar valueOfA(String yaml) {
        return (Node.Scalar) ((Node.Mapping) Yaml.parse(yaml, "r.yaml")).get("a");
    }
}
