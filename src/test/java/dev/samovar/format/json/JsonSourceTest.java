package dev.samovar.format.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.format.document.Sample;
import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Samples are written with ` for a double quote. */
class JsonSourceTest {
    private static final String SHOP =
            "{`n`: 2, `shop`: {`books`: [{`id`: 1, `tags`: [`a`, `b`]},\n{`id`: 2, `tags`: [`c`]}]}}";

    @TempDir
    Path scratch;

    private Sample sample(String promise, String file, String text) {
        return new Sample(scratch, promise, file, text.replace('`', '"'));
    }

    private Sample json(String promise, String text) {
        return sample(promise, "in.json", text);
    }

    @TestFactory
    List<DynamicTest> findsTheColumns() {
        return List.of(
                json("nested objects flatten", "[{`a`: {`b`: 1, `c`: {`d`: true}}}]")
                        .gives("a.b,a.c.d", "1,true"),
                json("an array stays JSON", "[{`a`: [ 1,\n `x y` ], `b`: {}}]").gives("a,b", "\"[1,\"\"x y\"\"]\",{}"),
                json("a null object has no column", "[{`i`: 1, `a`: null}, {`a`: {`b`: 2}}]")
                        .gives("i,a.b", "1,", ",2"),
                json("a value beside objects has one", "[{`a`: 1}, {`a`: {`b`: 2}}]")
                        .gives("a,a.b", "1,", ",2"),
                json("names that clash stay apart", "[{`a.b`: 1, `a`: {`b`: 2}}]")
                        .gives("a.b,a.b_2", "1,2"),
                json("an escaped key is the same key", "[{`名`: 1}, {`\\u540d`: 2}]")
                        .gives("名", "1", "2"),
                json("arrays are rows", "[[1, `a`], [2, `b`]]").gives("column1,column2", "1,a", "2,b"),
                json("scalars are rows", "[1, `b`]").gives("value", "1", "b"),
                json("one object is one row", "{\n`a`: 1,\n`b`: [2]\n}").gives("a,b", "1,[2]"),
                json("a wrapped list is found", "{`ok`: 1, `data`: {`list`: [{`a`: 1}, {`a`: 2}]}}")
                        .gives("a", "1", "2"),
                json("two lists are ambiguous", "{`a`: [{`x`: 1}], `b c`: [{`y`: 2}]}")
                        .fails("$.a[*], $['b c'][*]", "path"),
                json("objects may follow each other", "{\n`a`: [{}]\n}\n{\n`a`: 2\n}")
                        .gives("a", "[{}]", "2"),
                json("lines need no ending of their own", "{`a`: 1}\r\n\r\n{`a`: 2}")
                        .gives("a", "1", "2"),
                sample("lines may be arrays", "in.jsonl", "[1, 2]\n[3, 4]\n").gives("column1,column2", "1,2", "3,4"),
                json("no records", "[]").with("fields: {a: a}").gives("a"),
                sample("no lines", "in.jsonl", "").with("fields: {a: a}").gives("a"));
    }

    @Test
    void keepsAKeyThatOnlyTheLastOfManyBlocksHas() {
        TestProject project =
                new TestProject(scratch).write("in.json", "[" + "{\"a\": 1},".repeat(100_000) + "{\"b\": 2}]");
        project.run("from: {json: in.json}\nto: {csv: out.csv}").succeeded();
        assertThat(project.read("out.csv")).isEqualTo("a,b\n" + "1,\n".repeat(100_000) + ",2\n");
    }

    @Test
    void tellsOfAFieldThatNoRecordHas() {
        new TestProject(scratch)
                .write("in.json", "[{\"a\": 1, \"b\": null}]")
                .run("from: {json: in.json, fields: {a: a, b: b, c: c}}\nto: {csv: out.csv}")
                .succeeded()
                .says("no record has a value for c.");
    }

    @TestFactory
    List<DynamicTest> keepsTheValues() {
        return List.of(
                json("numbers stay as written", "[1.50, 123456789012345678901234567890, -0.0, 1E-7, NaN]")
                        .gives("value", "1.50", "123456789012345678901234567890", "-0.0", "1E-7", "NaN"),
                json("escapes are decoded", "[`\\u4e2d\\u00e9\\ud83d\\ude00\\/\\t\\\\`]")
                        .gives("value", "中é😀/\t\\"),
                json("brackets in strings are text", "[{`a`: `]}\\`[`}]").gives("a", "\"]}\"\"[\""),
                json("and so they are in an array", "[{`a`: [`\\u4e2d\\n\\ud83d`]}]")
                        .gives("a", "\"[\"\"中\\n\\ud83d\"\"]\""),
                json("a BOM is dropped", "\uFEFF[{`a`: 1}]").gives("a", "1"),
                json("another encoding", "[{`名`: `王`}]")
                        .savedAs("GBK")
                        .with("encoding: GBK")
                        .gives("名", "王"));
    }

    @TestFactory
    List<DynamicTest> followsPaths() {
        return List.of(
                json("an array stands for its elements", SHOP)
                        .with("path: shop.books, fields: {id: id, t: 'tags[1]'}")
                        .gives("id,t", "1,b", "2,"),
                json("wildcards nest", SHOP)
                        .with("path: '$.*.books[*].tags[*]'")
                        .gives("value", "a", "b", "c"),
                json("an index", SHOP)
                        .with("path: '$.shop.books[1]', fields: {id: id}")
                        .gives("id", "2"),
                json("values of an object", "{`x`: {`a`: 1}, `y`: {`a`: 2}}")
                        .with("path: $.*")
                        .gives("a", "1", "2"),
                json("a search", SHOP).with("path: $..books, fields: {id: id}").gives("id", "1", "2"),
                json("a filter", SHOP)
                        .with("path: '$.shop.books[?(@.id > 1)]', fields: {id: id}")
                        .gives("id", "2"),
                json("a filter that nothing passes", SHOP)
                        .with("path: '$.shop.books[?(@.id > 9)]', fields: {id: id}")
                        .gives("id"),
                json("functions and wildcards in fields", SHOP)
                        .with("path: shop.books, fields: {n: tags.length(), t: 'tags[*]'}")
                        .gives("n,t", "2,\"[\"\"a\"\",\"\"b\"\"]\"", "1,c"),
                json("a tree keeps numbers exact", "{`a`: [{`v`: 0.12345678901234567890}]}")
                        .with("path: $..v")
                        .gives("value", "0.12345678901234567890"),
                sample("a path within each line", "in.jsonl", "{`a`: [1, 2]}\n{`a`: [3]}\n")
                        .with("path: '$.a[*]'")
                        .gives("value", "1", "2", "3"),
                sample("lines count as an array", "in.jsonl", "{`a`: 1}\n")
                        .with("path: '$[*]'")
                        .gives("a", "1"),
                json("an empty list on the way", "{`a`: []}")
                        .with("path: '$.a[*].b[*]', fields: {x: x}")
                        .gives("x"),
                json("no match names what is there", SHOP)
                        .with("path: '$.shop.book[*]'")
                        .fails("in.json", "matches nothing", "Did you mean \"$.shop.books[*]\"?"),
                json("no match for a search", SHOP).with("path: '$..book[*]'").fails("matches nothing"),
                json("no field matches", SHOP)
                        .with("path: shop.books, fields: {id: $.shop.id}")
                        .fails("no record has any of the fields id"),
                json("a broken path", SHOP).with("path: '$.a[?('").isMistaken("route.yaml:1", "not a JSONPath"));
    }

    @TestFactory
    List<DynamicTest> readsScripts() {
        return List.of(
                sample("a variable", "in.js", "// [data]\nvar 城市 = [{a: 1.50, 'b': 'x\"]', /* c */},];\n")
                        .gives("a,b", "1.50,\"x\"\"]\""),
                sample("a call", "in.js", "window[`cb`]({`r`: [{`a`: 1}]});")
                        .with("path: $.r")
                        .gives("a", "1"),
                sample("a module", "in.js", "'use strict';\nexport default [{a: 1}]")
                        .gives("a", "1"),
                sample("a search in a script", "in.js", "x = {r: [{a: 1}]};")
                        .with("path: $..r")
                        .gives("a", "1"),
                sample("a second variable", "in.js", "var a = [1];\nvar b = [2];")
                        .fails("second value"),
                sample("a fault has its line", "in.js", "\n\nvar a = [\n{a: f()}];")
                        .fails("in.js:4", "not valid JSON"));
    }

    @TestFactory
    List<DynamicTest> refusesWhatIsBroken() {
        String many = "{`a`: 1},\n".repeat(30_000);
        return List.of(
                json("an empty file", " \n").fails("the file is empty"),
                json("cut within a record", "[" + many + "{`a`: `中").fails("in.json:30001", "cut off"),
                json("cut between records", "[" + many + "{`a`: 1}").fails("in.json:30001", "cut off"),
                json("cut after the records", "{`r`: [" + many + "{}]")
                        .with("path: r")
                        .fails("in.json:30001", "cut off"),
                json("a lost quote", "[" + many + "{`a`: `x},\n" + many + "{}]")
                        .fails("in.json:30001", "a closing quote"),
                json("a lost brace", "[{`a`: 1,\n" + many + "{}]").fails("in.json:2", "a key in double quotes"),
                json("a lost comma", "[{`a`: 1}\n{`a`: 2}]").fails("in.json:2", "a comma"),
                json("a fault in what is not wanted", "[{`a`: 1, `b`: 01}]")
                        .with("fields: {a: a}")
                        .fails("not valid JSON"),
                json("text after the end", "[{`a`: 1}]\noops").fails("in.json:2", "not valid JSON"),
                json("a web page", "<html><script>f({})</script></html>").fails("in.json:1", "not valid JSON"),
                json("a repeated key", "[{`a`: 1},\n{`a`: 2, `a`: 3}]").fails("in.json:2", "\"a\" appears twice"),
                json("a repeated key in a tree", "{`r`: [{`a`: 2, `a`: 3}]}")
                        .with("path: $..r")
                        .fails("Duplicate"),
                json("half a character", "[{`a`: `\\ud83d`}]").fails("half of a character"),
                json("another encoding", "[{`a`: 1},\n{`a`: `王五`}]")
                        .savedAs("GBK")
                        .fails("in.json:2", "encoding"),
                json("UTF-16", "[{`a`: 1}]").savedAs("UTF-16").fails("in.json:1", "encoding"),
                json("nesting", "[".repeat(100_000)).fails("limit of 500"),
                json("nesting on the way", "{`a`:".repeat(100_000))
                        .with("path: b")
                        .fails("limit of 500"),
                json("a long record", "[{`a`: `" + "x".repeat(17 << 20) + "`}]").fails("limit of 16 MiB"),
                json("columns", "[[" + "1,".repeat(20_000) + "1]]").fails("limit of 16,384"));
    }
}
