package dev.samovar.spark;

import java.util.Random;

/** Made-up rows with what makes sharing them out hard: line breaks in quotes, stray values, and late surprises. */
final class Messy {
    private static final String[] CITIES = {
        "上海", "Oslo", "OSLO", "", "\"Rio,\nde \"\"J\"\"\n1,2\"", "5\" pipe", "Ürümqi"
    };

    private Messy() {}

    /** Only the last rows prove that {@code day} has the day first, and that {@code pay} has three decimal places. */
    static String people(int rows) {
        Random random = new Random(rows);
        StringBuilder csv = new StringBuilder("id,city,age,pay,day,tags\n");
        for (int row = 0; row < rows; row++) {
            boolean last = row == rows - 1;
            csv.append(random.nextInt(rows / 3))
                    .append(',')
                    .append(CITIES[random.nextInt(CITIES.length)])
                    .append(',')
                    .append(row % 97 == 96 ? "n/a" : row % 11 == 0 ? "" : random.nextInt(90))
                    .append(',')
                    .append(last ? "0.125" : row % 7 == 0 ? "" : random.nextInt(row % 50 == 1 ? 90_000 : 900) + ".5")
                    .append(',')
                    .append(last ? "25/12/2021" : "0" + (1 + random.nextInt(9)) + "/03/2021")
                    .append(',')
                    .append("a;b;c".substring(0, 1 + 2 * random.nextInt(3)))
                    .append(row % 5 == 0 ? "\r\n" : "\n");
        }
        return csv.toString();
    }

    /** Some ids twice, and some that no person has. */
    static String teams(int rows) {
        StringBuilder csv = new StringBuilder("id,team\n");
        for (int row = 0; row < rows; row++) {
            csv.append(row * 7 % (rows * 3 / 4) + 40)
                    .append(",t")
                    .append(row % 13)
                    .append('\n');
        }
        return csv.toString();
    }
}
