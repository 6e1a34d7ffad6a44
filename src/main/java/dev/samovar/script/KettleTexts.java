package dev.samovar.script;

import dev.samovar.data.BadValue;
import dev.samovar.data.Type;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;

/** Kettle's built-in functions of texts and numbers. */
final class KettleTexts {
    private KettleTexts() {}

    static void define(Globals globals) {
        Map<String, UnaryOperator<String>> changes = new HashMap<>();
        changes.put("upper", text -> text.toUpperCase(Locale.ROOT));
        changes.put("lower", text -> text.toLowerCase(Locale.ROOT));
        changes.put("trim", String::strip);
        changes.put("ltrim", String::stripLeading);
        changes.put("rtrim", String::stripTrailing);
        changes.put("initCap", WordUtils::capitalizeFully);
        changes.put("getDigitsOnly", text -> text.replaceAll("\\P{Nd}", ""));
        changes.put("removeDigits", text -> text.replaceAll("\\p{Nd}", ""));
        changes.put("removeCRLF", text -> text.replaceAll("[\\r\\n]", ""));
        changes.put("escapeSQL", text -> text.replace("'", "''"));
        changes.put("escapeXml", StringEscapeUtils::escapeXml10);
        changes.put("unEscapeXml", StringEscapeUtils::unescapeXml);
        changes.put("escapeHtml", StringEscapeUtils::escapeHtml4);
        changes.put("unEscapeHtml", StringEscapeUtils::unescapeHtml4);
        changes.put("protectXMLCDATA", text -> "<![CDATA[" + text + "]]>");
        changes.forEach((name, change) -> globals.define(name, 1, null, call -> change.apply(call.text(0))));
        globals.define("substr", 1, null, KettleTexts::substring);
        globals.define("indexOf", 3, -1L, call ->
                (long) call.text(0).indexOf(call.text(1), call.count() > 2 ? call.integer(2) : 0));
        globals.define("replace", 2, null, KettleTexts::replace);
        globals.define("lpad", 3, null, call -> padding(call) + call.text(0));
        globals.define("rpad", 3, null, call -> call.text(0) + padding(call));
        globals.define("fillString", 2, null, call -> call.text(0).repeat(call.integer(1)));
        globals.define(
                "getOcuranceString",
                2,
                0L,
                call -> Pattern.compile(call.text(1))
                        .matcher(call.text(0))
                        .results()
                        .count());
        globals.define("isEmpty", 1, true, call -> call.text(0).isEmpty());
        globals.define("isRegExp", 2, null, call -> (long) IntStream.range(1, call.count())
                .filter(index -> call.text(0).matches(call.text(index)))
                .findFirst()
                .orElse(-1));
        globals.define("str2RegExp", 2, null, KettleTexts::groups);
        globals.define("decode", 2, null, KettleTexts::decode);
        defineNumbers(globals);
    }

    private static void defineNumbers(Globals globals) {
        globals.define("abs", 1, Double.NaN, call -> Math.abs(call.number(0)));
        globals.define("ceil", 1, Double.NaN, call -> Math.ceil(call.number(0)));
        globals.define("floor", 1, Double.NaN, call -> Math.floor(call.number(0)));
        globals.define("trunc", 1, null, call -> Math.floor(call.number(0)));
        globals.define("isNum", 1, null, call -> !Double.isNaN(call.number(0)));
        globals.define(
                "str2num",
                3,
                Double.NaN,
                call -> format(call).parse(call.text(0).stripLeading()).doubleValue());
        globals.define("num2str", 3, null, call -> {
            if (Double.isNaN(call.number(0))) {
                throw BadValue.notA(Type.DOUBLE, call.text(0));
            }
            return format(call).format(call.number(0));
        });
    }

    private static DecimalFormat format(Call call) {
        return new DecimalFormat(
                call.count() > 1 ? call.text(1) : "#,##0.###", new DecimalFormatSymbols(call.locale(2)));
    }

    private static String substring(Call call) {
        String text = call.text(0);
        long end = call.count() > 2 ? (long) call.integer(1) + Math.max(0, call.integer(2)) : text.length();
        return text.substring(call.integer(1), (int) Math.min(end, text.length()));
    }

    private static String replace(Call call) {
        String text = call.text(0);
        for (int index = 1; index < call.count(); index += 2) {
            text = text.replaceAll(call.text(index), call.text(index + 1));
        }
        return text;
    }

    /** Whole copies of the filler, even if they overshoot. */
    private static String padding(Call call) {
        String filler = call.text(1);
        int missing = (int) call.number(2) - call.text(0).length();
        return missing <= 0 || filler.isEmpty() ? "" : filler.repeat((missing - 1) / filler.length() + 1);
    }

    private static @Nullable List<String> groups(Call call) {
        Matcher match = Pattern.compile(call.text(1)).matcher(call.text(0));
        return match.matches() && match.groupCount() > 0
                ? IntStream.rangeClosed(1, match.groupCount())
                        .mapToObj(match::group)
                        .toList()
                : null;
    }

    private static @Nullable Object decode(Call call) {
        Object wanted = JsValues.plain(Objects.requireNonNull(call.get(0)));
        for (int index = 1; index + 1 < call.count(); index += 2) {
            Object candidate = call.get(index);
            if (candidate != null && JsValues.plain(candidate).equals(wanted)) {
                return call.get(index + 1);
            }
        }
        return call.get(call.count() % 2 == 0 ? call.count() - 1 : 0);
    }
}
