package dev.samovar;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.AccessTarget.CodeUnitAccessTarget;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.samovar.problem.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** A package may use those of earlier layers. */
    private static final List<Set<String>> LAYERS = List.of(
            Set.of("problem"),
            Set.of("data"),
            Set.of("spec"),
            Set.of("expression"),
            Set.of("flow"),
            Set.of("step", "format", "script", "database"),
            Set.of("state"),
            Set.of("engine"),
            Set.of("camel", "job", "profile", "routetest"),
            Set.of("kettle", "spark"),
            Set.of("console", "cli"));

    /** The uses allowed within a layer. Of camel and job, either may use the other, but not both at once. */
    private static final Map<String, String> NEIGHBOURS =
            Map.of("format", "database", "script", "database", "camel", "job", "job", "camel", "cli", "console");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .importUrl(Problem.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void everyClassBelongsToALayer() {
        classes()
                .should()
                .resideInAnyPackage(packages(LAYERS.stream().flatMap(Set::stream)))
                .check(PRODUCT);
    }

    @Test
    void packagesUseOnlyEarlierLayers() {
        for (int layer = 0; layer < LAYERS.size(); layer++) {
            for (String name : LAYERS.get(layer)) {
                Stream<String> forbidden = LAYERS.stream()
                        .skip(layer)
                        .flatMap(Set::stream)
                        .filter(other -> !other.equals(name) && !other.equals(NEIGHBOURS.get(name)));
                noClasses()
                        .that()
                        .resideInAnyPackage(packages(Stream.of(name)))
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(packages(forbidden))
                        .allowEmptyShould(true)
                        .check(PRODUCT);
            }
        }
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.samovar.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void nothingUsesTheDefaultCharset() {
        forbid(
                "the default charset",
                "Charset.defaultCharset\\(\\)",
                "String.getBytes\\(\\)",
                "String.<init>\\(byte\\[](,int,int)?\\)",
                "ByteArrayOutputStream.toString\\(\\)",
                "(InputStreamReader|OutputStreamWriter).<init>\\(\\w+\\)",
                "(FileReader|FileWriter).<init>\\(\\w+(,boolean)?\\)",
                "(PrintStream|PrintWriter|Scanner)\\.<init>\\((InputStream|OutputStream|File|Path)(,boolean)?\\)");
    }

    @Test
    void nothingUsesTheDefaultZone() {
        forbid(
                "the default time zone",
                "ZoneId.systemDefault\\(\\)",
                "TimeZone.getDefault\\(\\)",
                "Clock.systemDefaultZone\\(\\)",
                "Calendar.getInstance\\((Locale)?\\)",
                "((Local|Offset|Zoned)(Date|Time|DateTime)|Year|YearMonth).now\\(\\)");
    }

    @Test
    void nothingUsesTheDefaultLocale() {
        forbid(
                "the default locale",
                "Locale.getDefault\\(.*",
                "String.to(Lower|Upper)Case\\(\\)",
                "(String|PrintStream|PrintWriter).(format|printf)\\(String,.*",
                "DateTimeFormatter.ofPattern\\(String\\)",
                "DateTimeFormatterBuilder.toFormatter\\(\\)",
                "(DecimalFormat|DecimalFormatSymbols|SimpleDateFormat).<init>\\((String)?\\)",
                "(NumberFormat|DecimalFormatSymbols|Collator).get\\w*Instance\\(\\)");
    }

    @Test
    void onlyTheCommandLinePrints() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.samovar.cli..")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .orShould()
                .callMethod(Throwable.class, "printStackTrace")
                .check(PRODUCT);
    }

    private static String[] packages(Stream<String> names) {
        return names.map(name -> "dev.samovar." + name + "..").toArray(String[]::new);
    }

    /** Fails on any call of, or reference to, a JDK method whose {@code Type.name(Parameter,...)} matches. */
    private static void forbid(String what, String... signatures) {
        Pattern forbidden = Pattern.compile(String.join("|", signatures));
        noClasses()
                .should()
                .accessTargetWhere(describe(
                        "the target uses " + what,
                        access -> forbidden.matcher(jdkSignature(access)).matches() && !writesDownTheZone(access)))
                .because("a route must give the same result on every machine")
                .check(PRODUCT);
    }

    private static boolean writesDownTheZone(JavaAccess<?> access) {
        return access.getOriginOwner().getSimpleName().equals("InitCommand")
                && access.getName().equals("systemDefault");
    }

    private static String jdkSignature(JavaAccess<?> access) {
        if (access.getTarget() instanceof CodeUnitAccessTarget target
                && target.getOwner().getPackageName().startsWith("java.")) {
            return target.getRawParameterTypes().stream()
                    .map(JavaClass::getSimpleName)
                    .collect(Collectors.joining(
                            ",", target.getOwner().getSimpleName() + "." + target.getName() + "(", ")"));
        }
        return "";
    }
}
