package dev.samovar.bench;

import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.camel.dataformat.bindy.annotation.CsvRecord;
import org.apache.camel.dataformat.bindy.annotation.DataField;

/** The row that most samples are made of: about 95 bytes of numbers, dates, and Latin and Chinese text. */
@CsvRecord(separator = ",", skipFirstLine = true, generateHeaderColumns = true, crlf = "UNIX")
public final class Person {
    static final List<String> COLUMNS =
            List.of("id", "name", "city", "email", "age", "amount", "joined", "seen", "tags");
    static final List<String> CITIES = List.of("北京", "上海", "深圳", "成都", "London", "Zürich", "São Paulo", "Lagos");

    private static final List<String> FIRST = List.of("Ada", "bo", "Chen", "伟", "秀英", "Dmitri", "Éva", "FATIMA");
    private static final List<String> LAST = List.of("Li", "王", "Smith", "müller", "Okafor", "张", "Silva", "Khan");
    private static final List<String> TAGS = List.of("new", "vip", "web", "shop", "late");
    private static final LocalDate FIRST_DAY = LocalDate.of(2015, 1, 1);

    @DataField(pos = 1)
    long id;

    @DataField(pos = 2)
    String name;

    @DataField(pos = 3)
    String city;

    @DataField(pos = 4)
    String email;

    @DataField(pos = 5)
    Integer age;

    @DataField(pos = 6)
    String amount;

    @DataField(pos = 7)
    String joined;

    @DataField(pos = 8)
    String seen;

    @DataField(pos = 9)
    String tags;

    /** One age in twenty is missing, and about a third of the addresses have come before. */
    static String[] cells(int id, SplittableRandom random) {
        LocalDate joined = FIRST_DAY.plusDays(random.nextInt(3650));
        return new String[] {
            Integer.toString(id),
            pick(FIRST, random) + " " + pick(LAST, random),
            pick(CITIES, random),
            "user" + (random.nextInt(3) == 0 ? random.nextInt(id) : id) + "@example.com",
            random.nextInt(20) == 0 ? "" : Integer.toString(18 + random.nextInt(70)),
            (1 + random.nextInt(9999)) + "." + twoDigits(100, random),
            joined.toString(),
            joined.plusDays(random.nextInt(400)) + " " + twoDigits(24, random) + ":" + twoDigits(60, random) + ":"
                    + twoDigits(60, random),
            pick(TAGS, random) + ";" + pick(TAGS, random)
        };
    }

    static String pick(List<String> values, SplittableRandom random) {
        return values.get(random.nextInt(values.size()));
    }

    private static String twoDigits(int bound, SplittableRandom random) {
        return Integer.toString(100 + random.nextInt(bound)).substring(1);
    }
}
