import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.date_format;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.timestamp_millis;
import static org.apache.spark.sql.functions.when;

import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * clean.yaml and filter.yaml with the DataFrame API, and with every advantage: declared schemas, a filter before the
 * shuffle, no quoted line breaks, no order kept, and parts in place of one file.
 */
public final class Peer {
    public static void main(String[] arguments) {
        String master = arguments[1];
        SparkSession spark = SparkSession.builder()
                .master(master)
                .config("spark.ui.enabled", false)
                .config("spark.log.level", "WARN")
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.shuffle.partitions", 16)
                .config("spark.shuffle.compress", !master.startsWith("local"))
                .getOrCreate();
        (arguments[0].equals("clean") ? clean(spark) : filter(spark))
                .write()
                .mode("overwrite")
                .option("escape", "\"")
                .option("ignoreLeadingWhiteSpace", false)
                .option("ignoreTrailingWhiteSpace", false)
                .csv("data-out/peer");
        spark.stop();
    }

    private static Dataset<Row> clean(SparkSession spark) {
        Column gender = col("gender");
        return spark.read()
                .schema("id string, name string, gender string, age string, city string, height int, salary string,"
                        + " joined string, phone string")
                .option("header", true)
                .option("escape", "\"")
                .csv("data-in/people.csv")
                .where(col("height").between(114, 226))
                .distinct()
                .withColumn("city", coalesce(col("city"), lit("unknown")))
                .withColumn("age", coalesce(col("age"), lit("0")))
                .withColumn(
                        "gender",
                        when(gender.equalTo("Male"), "0")
                                .when(gender.equalTo("Female"), "1")
                                .otherwise(gender));
    }

    private static Dataset<Row> filter(SparkSession spark) {
        return spark.read()
                .schema("origin string, destination string, platform string, sent long, carrier string")
                .option("header", true)
                .option("sep", "\t")
                .csv("data-in/shipments.tsv")
                .where(col("platform").equalTo("TAOBAO"))
                .select(
                        col("platform"),
                        date_format(timestamp_millis(col("sent")), "yyyy-MM-dd HH:mm:ss"),
                        col("carrier"));
    }
}
