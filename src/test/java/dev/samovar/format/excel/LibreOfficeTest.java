package dev.samovar.format.excel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Needs LibreOffice Calc, as {@code soffice} on the PATH. */
class LibreOfficeTest {
    private static final String ROWS = """
            编号,amount,code,id,formula,day,moment,text
            1,1.5,007,990101199001011234,=1+1,2021-03-04,2021-03-04 12:30:01,a<b & k_x0041_z
            2,,,,,,,
            """;

    @TempDir
    Path folder;

    @Test
    void itOpensWhatWeWriteAndWeReadWhatItWrites() throws Exception {
        TestProject project = new TestProject(folder).write("in.csv", ROWS);
        project.run("from: {csv: in.csv}\nto: [{excel: new.xlsx}, {excel: old.xls}]")
                .succeeded();

        convert("fods", "new.xlsx", "old.xls");
        for (String name : List.of("new", "old")) {
            String opened = project.read("saved/" + name + ".fods");
            List<String> types = Pattern.compile("office:value-type=\"(\\w+)\"")
                    .matcher(opened.substring(opened.indexOf("<office:spreadsheet")))
                    .results()
                    .map(match -> match.group(1))
                    .skip(8)
                    .toList();
            assertThat(types)
                    .containsExactly("float", "float", "string", "string", "string", "date", "date", "string", "float");
            assertThat(opened).doesNotContain("table:formula").contains("2021-03-04T12:30:01", "k_x0041_z");
        }

        convert("xlsx", "old.xls");
        convert("xls", "new.xlsx");
        for (String saved : List.of("old.xlsx", "new.xls")) {
            project.run("from: {excel: saved/" + saved + "}\nto: {csv: back.csv}")
                    .succeeded();
            assertThat(project.read("back.csv")).as(saved).isEqualTo(ROWS);
        }
    }

    private void convert(String format, String... files) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                "soffice", "-env:UserInstallation=" + folder.resolve("profile").toUri()));
        command.addAll(List.of("--headless", "--convert-to", format, "--outdir", "saved"));
        command.addAll(List.of(files));
        Process office = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(office.waitFor()).isZero();
    }
}
