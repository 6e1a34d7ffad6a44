package dev.samovar.script;

import dev.samovar.flow.Run;
import java.util.Locale;
import java.util.TimeZone;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextFactory;
import org.mozilla.javascript.ScriptableObject;

/** Makes the contexts in which one step's scripts run: in the project's zone, and for no longer than the run. */
final class Sandbox extends ContextFactory {
    private static final int INSTRUCTIONS_BETWEEN_CHECKS = 100_000;

    private final Run run;
    private final ScriptStep.Dialect dialect;
    private final JavaAccess java;

    Sandbox(Run run, ScriptStep.Dialect dialect) {
        this.run = run;
        this.dialect = dialect;
        this.java = run.service(JavaAccess.class);
    }

    static int versionOf(ScriptStep.Dialect dialect) {
        return dialect == ScriptStep.Dialect.PLAIN ? Context.VERSION_ES6 : Context.VERSION_1_8;
    }

    ScriptableObject newScope(Context context) {
        return java.allowed()
                ? new org.mozilla.javascript.ImporterTopLevel(context)
                : context.initSafeStandardObjects();
    }

    @Override
    protected Context makeContext() {
        Context context = super.makeContext();
        context.setLanguageVersion(versionOf(dialect));
        context.setLocale(Locale.US);
        context.setTimeZone(TimeZone.getTimeZone(run.now().getZone()));
        context.setInstructionObserverThreshold(INSTRUCTIONS_BETWEEN_CHECKS);
        context.setClassShutter(name -> java.allowed());
        context.setApplicationClassLoader(java.classes());
        return context;
    }

    @Override
    protected boolean hasFeature(Context context, int feature) {
        return feature != Context.FEATURE_E4X && super.hasFeature(context, feature);
    }

    /** A script cannot catch what this throws, which is no error of JavaScript's. */
    @Override
    protected void observeInstructionCount(Context context, int instructions) {
        run.stopIfCancelled();
    }
}
