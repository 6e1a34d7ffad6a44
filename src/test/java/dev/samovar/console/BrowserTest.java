package dev.samovar.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import dev.samovar.engine.Kinds;
import dev.samovar.spec.Kind;
import dev.samovar.testing.Sheets;
import dev.samovar.testing.TestProject;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The page as people use it, in the headless Chromium that is on the PATH. */
class BrowserTest {
    private static final String PEOPLE = """
            id,name,city,age
            1, Ada ,Lisbon,36
            2,李雷,上海,N/A
            2,李雷,上海,N/A
            3,Omar,,41
            4,Kira,Berlin,29
            """;

    private static Playwright playwright;
    private static Browser browser;

    private final List<String> complaints = new ArrayList<>();
    private TestProject files;
    private TestConsole console;
    private Page page;
    private Language language;

    enum Language {
        ENGLISH("en-GB"),
        CHINESE("zh-CN");

        private final String locale;

        Language(String locale) {
            this.locale = locale;
        }
    }

    @BeforeAll
    static void launch() {
        Path chromium = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> Stream.of(Path.of(folder, "chromium"), Path.of(folder, "chromium-browser")))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new AssertionError("These tests need chromium on the PATH."));
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(chromium)
                        .setArgs(List.of("--disable-gpu", "--disable-quic")));
        PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
    }

    @AfterAll
    static void quit() {
        playwright.close();
    }

    @BeforeEach
    void prepare(@TempDir Path folder) {
        files = new TestProject(folder);
    }

    private void open(Language spoken, String hash) {
        language = spoken;
        console = new TestConsole(files);
        page = browser.newPage(
                new Browser.NewPageOptions().setLocale(spoken.locale).setViewportSize(1440, 900));
        String origin = console.address().resolve("/").toString();
        page.onPageError(complaints::add);
        page.onDialog(dialog -> complaints.add("a dialog: " + dialog.message()));
        page.onRequest(request -> {
            if (!request.url().startsWith(origin)) {
                complaints.add("a request to " + request.url());
            }
        });
        page.navigate(console.address() + "#/" + hash);
    }

    @AfterEach
    void close() {
        page.context().close();
        console.close();
        assertThat(complaints).isEmpty();
    }

    private String say(String english, String chinese) {
        return language == Language.ENGLISH ? english : chinese;
    }

    private Locator named(AriaRole role, String english, String chinese) {
        return page.getByRole(
                role, new Page.GetByRoleOptions().setName(say(english, chinese)).setExact(true));
    }

    private void press(String english, String chinese) {
        named(AriaRole.BUTTON, english, chinese).click();
    }

    private Locator node(String text) {
        return page.locator(".node", new Page.LocatorOptions().setHasText(text)).first();
    }

    @ParameterizedTest
    @EnumSource(Language.class)
    void aDroppedFileBecomesACleanWorkbook(Language spoken) {
        open(spoken, "");
        assertThat(page.locator(".drop-zone")).containsText(say("Start from a file", "从文件开始"));
        Object transfer = page.evaluateHandle("""
                text => {
                  const transfer = new DataTransfer();
                  transfer.items.add(new File([text], "客户 list.csv"));
                  return transfer;
                }""", PEOPLE);
        page.dispatchEvent("main", "drop", Map.of("dataTransfer", transfer));

        assertThat(page.locator("thead th").nth(3)).containsText(say("20% missing", "缺失 20%"));
        page.getByText(say("1 missing value", "1 个缺失值")).click();
        press("Accept and run", "采纳并运行");
        Download download =
                page.waitForDownload(() -> page.getByText("客户 list-clean.xlsx").click());

        download.saveAs(files.path("downloaded.xlsx"));
        assertThat(download.suggestedFilename()).isEqualTo("客户 list-clean.xlsx");
        assertThat(Sheets.rowsOf(files.path("downloaded.xlsx")))
                .containsExactly(
                        "'id' | 'name' | 'city' | 'age'",
                        "1 | 'Ada' | 'Lisbon' | 36",
                        "2 | '李雷' | '上海'",
                        "3 | 'Omar' | 'unknown' | 41",
                        "4 | 'Kira' | 'Berlin' | 29");
    }

    @ParameterizedTest
    @EnumSource(Language.class)
    void aRouteIsEditedThroughFormsAndSavedWithItsComments(Language spoken) {
        files.write("data-in/people.csv", PEOPLE).write("routes/people.yaml", """
                # For the sales team
                from: {csv: 'data-in/people.csv',  nulls: [N/A]}   # exported daily
                steps:
                  - limit: 100
                  # Twice is once.
                  - dedup: all
                to: {csv: data-out/people.csv}
                """);
        open(spoken, "route?path=routes/people.yaml");
        node("100").click();
        press("Remove limit", "删除 limit");
        node("all").click();
        assertThat(page.locator("tr.dropped")).containsText("李雷");
        assertThat(page.locator(".edge .count")).hasText(new String[] {"5", "4"});
        named(AriaRole.COMBOBOX, "Pick for by", "为 by 选择").selectOption("id");

        page.locator(".heading", new Page.LocatorOptions().setHasText("age")).click();
        page.getByText("fill: {age: {stat: median}}").click();
        assertThat(page.locator("td.changed")).hasText("null36");

        press("Add a step", "添加步骤");
        page.keyboard().type(say("filter", "过滤"));
        page.keyboard().press("Enter");
        named(AriaRole.TEXTBOX, "where", "where").fill("agee > 30");
        assertThat(page.locator(".problems")).containsText(say("Line 7", "第 7 行"));
        assertThat(page.locator(".yaml-faulty")).containsText("agee > 30");
        named(AriaRole.TEXTBOX, "where", "where").fill("age > 30");
        assertThat(page.locator("tr.dropped")).containsText("Kira");
        press("Move earlier", "前移");
        press("Add a target", "添加输出");
        page.locator("dialog .choices button", new Page.LocatorOptions().setHasText("excel"))
                .first()
                .click();
        press("Save", "保存");

        assertThat(page.getByText(say("Not saved", "未保存"))).isHidden();
        assertThat(files.read("routes/people.yaml")).isEqualTo("""
                # For the sales team
                from: {csv: 'data-in/people.csv',  nulls: [N/A]}   # exported daily
                steps:
                  # Twice is once.
                  - dedup: [id]
                  - filter: age > 30
                  - fill: {age: {stat: median}}
                to:
                  - {csv: data-out/people.csv}
                  - {excel: data-out/people.xlsx}
                """);

        files.write("routes/people.yaml", "from: {generate: 1}\n");
        press("Remove excel", "删除 excel");
        page.keyboard().press("Control+s");
        assertThat(page.getByRole(AriaRole.ALERT)).containsText("changed on disk");
        assertThat(files.read("routes/people.yaml")).isEqualTo("from: {generate: 1}\n");
    }

    @ParameterizedTest
    @EnumSource(Language.class)
    void aFailedRunIsInspected(Language spoken) {
        files.write("data-in/people.csv", PEOPLE).write("routes/ages.yaml", """
                from: {csv: data-in/people.csv}
                steps:
                  - cast: {age: integer}
                to: {csv: data-out/ages.csv}
                """);
        open(spoken, "");
        press("Run", "运行");
        assertThat(page.locator(".badge")).hasText(say("Failed", "失败"));
        named(AriaRole.LINK, "History", "运行历史").click();
        named(AriaRole.CHECKBOX, "Only failures", "只看失败").check();
        named(AriaRole.LINK, "ages", "ages").click();

        assertThat(page.getByRole(AriaRole.ALERT)).containsText("data-in/people.csv:3: column \"age\": \"N/A\"");
        assertThat(page.locator("tbody th")).hasText(new String[] {"from csv", "cast", "to csv"});
        files.write("data-in/people.csv", PEOPLE.replace("N/A", "50"));
        press("Try again", "重试");
        assertThat(page.locator(".outcome .badge")).hasText(say("Done", "成功"));
    }

    @Test
    void rejectedRowsAreCorrectedAndFoundInTheirTable() {
        files.write("data-in/a.csv", "id,qty\n1,5\n2,12x\n").write("routes/load.yaml", """
                from: {csv: data-in/a.csv, columns: {qty: integer}}
                to: {table: stock}
                on-error: {reject: data-out/rejects.csv}
                """);
        open(Language.ENGLISH, "");
        press("Run", "");
        page.getByText("1 rejected").click();
        assertThat(page.locator(".rejects tbody")).containsText("\"12x\" is not an integer");
        assertThat(page.waitForDownload(() -> page.getByText("Download").click())
                        .path())
                .content()
                .contains("2,12x");
        named(AriaRole.TEXTBOX, "Row", "").fill("2,12");
        press("Retry the rejected rows", "");
        assertThat(page.getByText("holds 0 rows")).isVisible();

        page.getByText("Connections").click();
        press("Test", "");
        press("stock", "");
        assertThat(page.locator(".grid tbody td.number")).hasText(new String[] {"1", "5", "2", "12"});
    }

    @Test
    void cellsAndNamesStayText() {
        String markup = "<img src=x onerror=alert(1)>";
        files.write("data-in/a.csv", markup + ",b\n" + markup + ",1\n")
                .write(
                        "routes/<b>a.yaml",
                        "description: " + markup + "\nfrom: {csv: data-in/a.csv}\nsteps:\n  - {name: '" + markup
                                + "', drop: [b]}\n");
        open(Language.ENGLISH, "");
        assertThat(page.locator(".name")).hasText("<b>a" + markup);
        page.getByText("<b>a").click();
        assertThat(page.locator(".grid tbody td").first()).hasText(markup);
        assertThat(node(markup)).isVisible();
        page.locator(".heading").first().click();
        assertThat(page.locator("dialog h2")).hasText(markup);
        assertThat(page.locator("img")).hasCount(0);
    }

    @Test
    void aSampleIsCalledOneAndABranchIsAddedByKeyboard() {
        files.write("routes/long.yaml", """
                from: {generate: 25000}
                steps:
                  - sequence: {into: n}
                  - sort: [n desc]
                  - filter: {where: n > 10, else: small}
                """);
        open(Language.ENGLISH, "route?path=routes/long.yaml");
        node("generate").press("ArrowRight");
        assertThat(node("sequence")).isFocused();
        page.keyboard().press("ArrowRight");
        assertThat(page.getByRole(AriaRole.NOTE))
                .containsText("the first 10,000 rows of the input. A run gives all rows to sort");
        named(AriaRole.BUTTON, "Use all rows", "").press("Enter");
        assertThat(page.locator(".grid tbody td").first()).hasText("25000");

        node("filter").press("Enter");
        named(AriaRole.BUTTON, "Add a branch for small", "").press("Enter");
        assertThat(page.locator(".edge.side .count")).hasText("10");
    }

    @Test
    void everyStepHasAFormThatShowsItsExample() {
        StringBuilder route = new StringBuilder("from: {generate: 1}\nsteps:\n");
        for (Class<?> kind : Kinds.STEPS.kinds()) {
            route.append("  - ")
                    .append(kind.getAnnotation(Kind.class).example().strip().replace("\n", "\n    "))
                    .append('\n');
        }
        files.write("routes/all.yaml", route.toString());
        open(Language.ENGLISH, "route?path=routes/all.yaml");
        for (int step = 0; step < Kinds.STEPS.names().size(); step++) {
            page.locator(".node.step").nth(step).dispatchEvent("click");
            assertThat(page.locator(".form h2")).hasText(Kinds.STEPS.names().get(step));
            assertThat(page.locator(".form .option").first()).isAttached();
        }
        assertThat(page.getByText("Not saved")).isHidden();
    }
}
