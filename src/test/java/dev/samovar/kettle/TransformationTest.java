package dev.samovar.kettle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestDatabase;
import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hops, files, variables and databases. */
class TransformationTest {
    private static final String SHOP = "connection: {name: shop, type: SQLITE, access: Native, database: shop.db}";

    @TempDir
    Path folder;

    private TestProject project;
    private TestDatabase shop;

    @BeforeEach
    void makeProject() {
        project = new TestProject(folder);
        shop = TestDatabase.sqlite(folder.resolve("shop.db"));
    }

    private static String output(String name, String more) {
        return "separator: ',', enclosure: '\"', format: UNIX, file: {name: '" + name + "'}, " + more;
    }

    @Test
    void rowsAreDealtOutUnlessTheyAreCopied() {
        Ktr.rows("a | 1 | 2 | 3")
                .step("x", "TextFileOutput", output("x", ""))
                .from("in")
                .step("copied", "Dummy", "distribute: N")
                .step("y", "TextFileOutput", output("y", ""))
                .from("copied")
                .step("z", "TextFileOutput", output("z", ""))
                .run(project.strained())
                .succeeded();
        assertThat(List.of(project.read("x"), project.read("y"), project.read("z")))
                .containsExactly("1\n3\n", "2\n", "2\n");
    }

    @Test
    void branchesMeetAgain() {
        Ktr ktr = Ktr.rows("a | x | y | z")
                .step(
                        "switch",
                        "SwitchCase",
                        "fieldname: a, default_target_step: rest, cases: {case: {value: y, target_step: ys}}")
                .step("ys", "Constant", "fields: {field: {name: b, nullif: 1}}")
                .from("switch")
                .step("rest", "Constant", "fields: {field: {name: c, nullif: 2}}")
                .from("ys", "rest")
                .step("all", "Dummy", "");
        assertThat(ktr.preview(project, "all")).isEqualTo("a,b | y,1 | x,2 | z,2");
    }

    @Test
    void badRowsTakeTheErrorHopAsTheyCameIn() {
        Ktr ktr = Ktr.rows("a,b | 1,p | x,q")
                .step(
                        "convert",
                        "SelectValues",
                        "fields: {field: {name: a, rename: n}, meta: {name: n, type: Integer}}")
                .errors("convert", "bad");
        assertThat(ktr.preview(project, "bad")).isEqualTo("a,b,code | x,q,SELECT001");
        assertThat(ktr.preview(project, "convert")).isEqualTo("n | 1");
    }

    @Test
    void aValidatorReportsEachBrokenRule() {
        Ktr ktr = Ktr.rows("a | abc | x1 | 12")
                .step(
                        "check",
                        "Validator",
                        "validate_all: Y, validator_field: {name: a, max_length: 2, only_numeric_allowed: Y}")
                .errors("check", "bad");
        assertThat(ktr.preview(project, "bad")).isEqualTo("a,code | abc,KVD002 | abc,KVD008 | x1,KVD008");
    }

    @Test
    void aSortThatOnlyFeedsAGroupIsDoneAfterIt() {
        Ktr ktr = Ktr.rows("k,n:Integer | b,1 | A,2 | B,3 | a,4")
                .step("sort", "SortRows", "fields: {field: {name: k, ascending: Y, case_sensitive: N}}")
                .step(
                        "group",
                        "GroupBy",
                        "group: {field: {name: k}}, fields: {field: {aggregate: n, subject: n, type: SUM}}");
        assertThat(ktr.preview(project, "group")).isEqualTo("k,n | a,6 | B,4");
        assertThat(project.read("routes/t.yaml"))
                .containsSubsequence("group:", "sort:")
                .containsOnlyOnce("sort:");
        assertThat(project.samovar("preview", "t.ktr", "--step", "sort", "--format", "csv")
                        .succeeded()
                        .out())
                .isEqualTo("k,n\nA,2\na,4\nb,1\nB,3\n");
    }

    @Test
    void textFilesAreReadByPositionAndWrittenInKettlesFormats() {
        project.write("in/1.txt", "x;y;z;more\n7;1.234,5;5/3/24;more\n-;0,125\n")
                .write("in/2.old.txt", "x\n9\n");
        new Ktr()
                .step("read", "TextFileInput", """
                        separator: ;, header: Y, shortFileFieldName: file,
                        file: {name: '${Internal.Entry.Current.Directory}\\in', filemask: '.*\\.txt', exclude_filemask: .*old.*},
                        fields: {field: [{name: i, type: Integer, nullif: '-'},
                          {name: n, type: Number, format: '#,##0.#', decimal: ',', group: .}, {name: d, type: Date, format: dd/MM/yy}]}""")
                .step("write", "TextFileOutput", output("${to}", """
                        header: Y, enclosure_forced: Y, fields: {field: [{name: i, format: '00', nullif: '?'},
                          {name: n, format: '0.00', decimal: .}, {name: d, format: yyyy-MM-dd}, {name: file, length: 6}]}"""))
                .run(project, "-p", "to=out.csv")
                .succeeded();
        assertThat(project.read("out.csv"))
                .isEqualTo("i,n,d,\"file\"\n07,1234.50,2024-03-05,\"1.txt \"\n?,0.12,,\"1.txt \"\n");
    }

    @Test
    void readsTheFilesThatRowsName() {
        project.write("a.json", "{\"list\": [{\"n\": 1}, {\"n\": 2}]}").write("b.ini", "[s]\nk = v\n");
        Ktr.rows("path | a.json")
                .step(
                        "read",
                        "JsonInput",
                        "IsInFields: Y, IsAFile: Y, valueField: path, fields: {field: {name: n, path: '$.list[*].n'}}")
                .step("write", "TextFileOutput", output("out", ""))
                .from()
                .step(
                        "ini",
                        "PropertyInput",
                        "file_type: ini, file: {name: b.ini}, fields: {field: {name: v, column: value}}")
                .step("write ini", "TextFileOutput", output("ini", ""))
                .run(project)
                .succeeded();
        assertThat(project.read("out") + project.read("ini")).isEqualTo("a.json,1\na.json,2\nv\n");
    }

    @Test
    void variablesComeFromTheCallThenParametersThenProperties() {
        project.write("kettle.properties", "a=file\nb=file\nc=${b}!\n");
        new Ktr()
                .with("info: {parameters: {parameter: [{name: a, default_value: own}, {name: b, default_value: own}]}}")
                .step("get", "GetVariable", "fields: {field: {name: v, variable: '${a} %%b%% ${c} ${d}$[41]'}}")
                .step("write", "TextFileOutput", output("out", ""))
                .run(project, "-p", "a=given")
                .succeeded();
        assertThat(project.read("out")).isEqualTo("given own own! ${d}A\n");
        project.write("out", "").samovar("import", "t.ktr", "--out", ".").succeeded();
        project.samovar("run", "routes/t.yaml", "-p", "a=given").succeeded();
        assertThat(project.read("out")).isEqualTo("given own own! ${d}A\n");
    }

    @Test
    void aPathNeedsItsVariables() {
        Ktr.rows("a | 1")
                .step("write", "TextFileOutput", output("${dir}/out", ""))
                .run(project)
                .failed(2, "-p dir=");
    }

    @Test
    void aScriptRunsBeforeAllElse() {
        shop.execute("create table t (id integer)", "insert into t values (1)");
        new Ktr()
                .with(SHOP)
                .step(
                        "read",
                        "TableInput",
                        "connection: shop, variables_active: Y, sql: 'select id from ${table} -- ${unset}'")
                .step("write", "TextFileOutput", output("out", ""))
                .from()
                .step(
                        "script",
                        "ExecSQL",
                        "connection: shop, sql: \"delete from t; insert into t values (length(';')+1); -- done\"")
                .run(project, "-p", "table=t")
                .succeeded();
        assertThat(project.read("out")).isEqualTo("2\n");
    }

    @Test
    void anUpsertLeavesSomeColumnsAndDivertsWhatTheTableRefuses() {
        shop.execute(
                "create table t (id integer primary key, a text, b text not null)",
                "insert into t values (1, 'old', 'old')");
        Ktr.rows("n:Integer,a,b,other | 1,new,new,p | 2,new,,q | 3,new,new,r")
                .with(SHOP)
                .step(
                        "save",
                        "InsertUpdate",
                        "connection: shop, lookup: {table: t, key: {name: n, field: id, condition: '='}, value: [{name: a, rename: a, update: N}, {name: b, rename: b, update: Y}]}")
                .step("good", "TextFileOutput", output("good", ""))
                .errors("save", "bad")
                .step("log", "TextFileOutput", output("bad", ""))
                .run(project)
                .succeeded();
        assertThat(shop.rows("select a || b from t order by id")).containsExactly("oldnew", "newnew");
        assertThat(project.read("good")).isEqualTo("1,new,new,p\n3,new,new,r\n");
        assertThat(project.read("bad")).isEqualTo("2,new,,q,ISU001\n");
    }

    @Test
    void theFieldsOfAQueryFollowKettlesRulesToo() {
        shop.execute("create table t (i integer, r real, s text)", "insert into t values (7, 5, ''), (1, 0.5, 'x')");
        new Ktr()
                .with(SHOP)
                .step("read", "TableInput", "connection: shop, sql: select * from t")
                .step("half", "Calculator", "calculation: {field_name: q, calc_type: DIVIDE, field_a: i, field_b: r}")
                .step("empty", "FilterRows", "compare: {condition: {leftvalue: s, function: IS NULL}}")
                .step("copy", "TableOutput", "connection: shop, table: u")
                .step("write", "TextFileOutput", output("out", ""))
                .run(project)
                .succeeded();
        assertThat(project.read("out")).isEqualTo("7,5.0,,1\n");
        assertThat(shop.rows("select count(*) from u where s is null")).containsExactly("1");
    }

    @Test
    void aLookupByRangeTakesTheFirstRowOrItsDefault() {
        shop.execute("create table t (low integer, name text)", "insert into t values (1, 'a'), (5, 'b')");
        Ktr ktr = Ktr.rows("the n:Integer | 0 | 7")
                .with(SHOP)
                .step(
                        "look",
                        "DBLookup",
                        "connection: shop, lookup: {table: t, orderby: low desc, key: {name: the n, field: low, condition: <=}, value: {name: name, default: none, type: String}}");
        assertThat(ktr.preview(project, "look")).isEqualTo("the n,name | 0,none | 7,b");
    }

    @Test
    void aBadValueLeadsBackToItsStep() {
        Ktr.rows("a | x")
                .step("To number", "SelectValues", "fields: {meta: {name: a, type: Number}}")
                .run(project)
                .failed(1, "\"To number\" (t.ktr:3)");
    }

    @Test
    void aSheetIsReadByPositionUpToAnEmptyRow() {
        project.run("from: {rows: [[x, y], [1.5, a], [null, null], [3, b]]}\nto: {excel: in.xlsx}")
                .succeeded();
        Ktr ktr = new Ktr()
                .step(
                        "read",
                        "ExcelInput",
                        "header: Y, stoponempty: Y, sheetfield: s, file: {name: in.xlsx}, fields: {field: [{name: n, type: Integer}, {name: t}]}");
        assertThat(ktr.preview(project, "read")).isEqualTo("n,t,s | 2,a,Sheet1");
    }

    @Test
    void aFieldThatNothingReadsIsNotConverted() {
        project.write("in.csv", "1,never a date\n");
        Ktr ktr = new Ktr()
                .step(
                        "read",
                        "CsvInput",
                        "filename: in.csv, separator: ',', fields: {field: [{name: n, type: Integer}, {name: d, type: Date}]}")
                .step("pick", "SelectValues", "fields: {field: {name: n}}");
        assertThat(ktr.preview(project, "pick")).isEqualTo("n | 1");
    }

    @Test
    void aFieldNamesTheFileAndAQuerysNumbersTakeTheOutputsSymbols() {
        shop.execute(
                "create table t (path text, n real)",
                "insert into t values ('out/a', 1.5), ('out/b', 2), ('out/a', 3)");
        new Ktr()
                .with(SHOP)
                .step("read", "TableInput", "connection: shop, sql: select * from t")
                .step(
                        "write",
                        "TextFileOutput",
                        "separator: ;, fileNameInField: Y, fileNameField: path, file: {extention: txt}, fields: {field: {name: n, type: Number, format: '0.0', decimal: ','}}")
                .run(project)
                .succeeded();
        assertThat(project.read("out/a.txt") + project.read("out/b.txt")).isEqualTo("1,5\n3,0\n2,0\n");
    }
}
