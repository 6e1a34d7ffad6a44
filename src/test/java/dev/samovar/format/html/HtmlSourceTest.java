package dev.samovar.format.html;

import dev.samovar.format.document.Sample;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class HtmlSourceTest {
    private static final String PLAIN = "<tr><th>a<th>b<tr><td>1<td>2";
    private static final String LIST = """
            <ul><li class=item id=x><a href='/a?b=1&amp;c'> First\n one </a><i>p</i><i>q</i>
            <li class=item id=y><a>Second</a></ul>""";

    @TempDir
    Path scratch;

    private Sample page(String promise, String text) {
        return new Sample(scratch, promise, "in.html", text);
    }

    private Sample table(String promise, String rows) {
        return page(promise, "<table>" + rows + "</table>");
    }

    @TestFactory
    List<DynamicTest> readsTables() {
        String two = "<table id=one>" + PLAIN + "</table><div id=box><table class=t>" + PLAIN + "</table></div>";
        return List.of(
                table("cells are trimmed", "<tr><th> a <th>b<tr><td>&nbsp;007\u3000<td>x<br>y")
                        .gives("a,b", "007,x y"),
                table("spans are filled", "<tr><th>a<th>b<th>c<tr><td rowspan=2>1<td colspan=2>2<tr><td>3<td>4")
                        .gives("a,b,c", "1,2,2", "1,3,4"),
                table("a title row is skipped", "<tr><td colspan=3>Report<tr><td>a<td>b<td>c<tr><td>1<td>2<td>3")
                        .gives("a,b,c", "1,2,3"),
                table("a title over two columns", "<tr><th colspan=2>Report" + PLAIN)
                        .gives("a,b", "1,2"),
                table(
                                "header rows are joined",
                                "<tr><th rowspan=2>city<th colspan=2>2024<tr><th>in<th>out<tr><td>x<td>1<td>2")
                        .gives("city,2024 in,2024 out", "x,1,2"),
                table("the footer comes last", "<thead><tr><th>a<th>b<tfoot><tr><td>sum<td>2<tbody><tr><td>1<td>2")
                        .with("skip-last: 1")
                        .gives("a,b", "1,2"),
                table("a short row has nulls", PLAIN + "<tr><tr><td>3").gives("a,b", "1,2", "3,"),
                table("a late long row is bad", PLAIN + "<tr><td>1<td>2".repeat(200) + "<tr><td>1<td>2<td>3")
                        .fails("in.html:203", "beyond"),
                table("an inner table is a cell", PLAIN + "<tr><td>3<td><table><tr><td>x<td>y</table>")
                        .gives("a,b", "1,2", "3,x y"),
                table("layout is passed over", "<tr><td>menu<td><table>" + PLAIN + "</table>")
                        .gives("a,b", "1,2"),
                page("two tables are ambiguous", two).fails("#one, #box > table.t", "table:"),
                page("several may be chosen", two).with("table: '#one, #box'").gives("a,b", "1,2", "1,2"),
                page("no match names what is there", two).with("table: '#on'").fails("Did you mean \"#one\"?"),
                page("no table", LIST).fails("no table"),
                page("cut off", "<html><body>\n<table>" + PLAIN).fails("in.html:2", "cut off"),
                table("columns", "<tr>" + "<td colspan=1000>x".repeat(20)).fails("limit of 16,384"),
                page(
                                "the declared encoding",
                                "<meta content='text/html; charset=gb2312'><table><tr><th>名<tr><td>王</table>")
                        .savedAs("GBK")
                        .gives("名", "王"),
                table("no guessed encoding", "<tr><th>名\n<tr><td>王")
                        .savedAs("GBK")
                        .fails("in.html:1", "encoding"));
    }

    @TestFactory
    List<DynamicTest> readsElements() {
        return List.of(
                page("text and attributes", LIST)
                        .with("path: li, fields: {id: '@id', name: a, link: a@href, marks: i}")
                        .gives("id,name,link,marks", "x,First one,/a?b=1&c,p q", "y,Second,,"),
                page("all the text", LIST).with("path: a, fields: {name: .}").gives("name", "First one", "Second"),
                page("a bad row has its line", LIST)
                        .with("path: '#y', fields: {n: a}, columns: {n: integer}")
                        .fails("in.html:3"),
                page("no match names what is there", LIST)
                        .with("path: li.itme, fields: {n: a}")
                        .fails("Did you mean \"li.item\"?"),
                page("a path needs fields", LIST).with("path: li").isMistaken("fields"),
                page("a broken selector", LIST).with("table: 'a['").isMistaken("not a CSS selector"));
    }
}
