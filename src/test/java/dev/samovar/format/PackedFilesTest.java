package dev.samovar.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.testing.TestProject;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackedFilesTest {
    private TestProject project;

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new TestProject(folder);
    }

    private static byte[] zip(Charset names, String... namesAndTexts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream archive = new ZipOutputStream(bytes, names)) {
            for (int i = 0; i < namesAndTexts.length; i += 2) {
                archive.putNextEntry(new ZipEntry(namesAndTexts[i]));
                archive.write(namesAndTexts[i + 1].getBytes(StandardCharsets.UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    private String gunzipped(String name) throws IOException {
        try (InputStream text = new GZIPInputStream(Files.newInputStream(project.path(name)))) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    @Test
    void gzipOfManyPiecesIsOneFileAndCanGrow() throws IOException {
        String rows = new Random(1).longs(150_000).mapToObj(n -> n + ",北京\n").collect(Collectors.joining());
        project.write("in.csv", "a,b\n" + rows);
        for (int run = 0; run < 2; run++) {
            project.run("from: {csv: in.csv}\nto: {csv: out.csv.gz, append: true}")
                    .succeeded();
        }
        assertThat(gunzipped("out.csv.gz").equals("a,b\n" + rows + rows)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"GBK", "UTF-8"})
    void anArchiveIsItsFilesOfTheFormatInNameOrder(String names) throws IOException {
        project.write(
                "in.zip",
                zip(
                        Charset.forName(names),
                        "账单/二.csv",
                        "a\n2\n",
                        "账单/一.csv",
                        "a\n1\n",
                        "说明.txt",
                        "b\nx\n",
                        "__MACOSX/._一.csv",
                        "?"));
        project.run("from: {csv: in.zip, origin: {file: f}}\nto: {csv: out.csv}")
                .succeeded()
                .says("说明.txt");
        assertThat(project.read("out.csv")).isEqualTo("a,f\n1,in.zip/账单/一.csv\n2,in.zip/账单/二.csv\n");
        project.run("from: {csv: in.zip, entries: '*.TXT'}\nto: {csv: out.csv}").succeeded();
        assertThat(project.read("out.csv")).isEqualTo("b\nx\n");
    }

    @Test
    void anEntryMustMatchItsChecksum() throws IOException {
        byte[] archive = zip(StandardCharsets.UTF_8, "a.csv", "a\n1\n");
        archive[new String(archive, StandardCharsets.ISO_8859_1).indexOf("PK\1\2") + 16] ^= 1;
        project.write("in.zip", archive)
                .run("from: {csv: in.zip}\nto: {csv: out.csv}")
                .failed(1, "a.csv", "damaged");
    }

    @Test
    void anArchivePastTheLimitIsRefusedUnread() throws IOException {
        byte[] archive = zip(StandardCharsets.UTF_8, "a.csv", "a\n1\n");
        int directory = new String(archive, StandardCharsets.ISO_8859_1).indexOf("PK\1\2");
        ByteBuffer.wrap(archive).order(ByteOrder.LITTLE_ENDIAN).putInt(directory + 24, 1 << 30);
        project.write("in.zip", archive)
                .run("from: {csv: in.zip}\nto: {csv: out.csv}")
                .failed(1, "512 MiB");
    }

    @Test
    void gzipPastTheLimitIsRefused() throws IOException {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(member)) {
            gzip.write(new byte[8 << 20]);
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        for (int i = 0; i < 70; i++) {
            member.writeTo(file);
        }
        InputStream bytes = Unpacking.gunzip(new ByteArrayInputStream(file.toByteArray()), "in.gz");
        assertThatThrownBy(() -> bytes.transferTo(OutputStream.nullOutputStream()))
                .hasMessageContaining("512 MiB");
    }

    @Test
    void aFileThatIsNotGzipSaysSo() {
        project.write("in.csv.gz", "a\n1\n")
                .run("from: {csv: in.csv.gz}\nto: {csv: out.csv}")
                .failed(1, "not a gzip");
    }
}
