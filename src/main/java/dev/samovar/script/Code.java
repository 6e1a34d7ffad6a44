package dev.samovar.script;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.mozilla.javascript.CompilerEnvirons;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.EvaluatorException;
import org.mozilla.javascript.Parser;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.AstRoot;
import org.mozilla.javascript.ast.FunctionCall;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.PropertyGet;
import org.mozilla.javascript.ast.VariableDeclaration;

/**
 * JavaScript whose syntax is right.
 *
 * @param option the option of the step that holds it
 * @param names the variables that it mentions
 * @param calls the functions that it calls by name and does not declare
 */
public record Code(String option, String text, Set<String> names, Set<String> calls) {
    private static final Pattern CONST = Pattern.compile("\\bconst(?=\\s)");
    private static final String LET = "let  ";

    /** Throws a Mistake that names the line. */
    public static Code parse(String option, String text, ScriptStep.Dialect dialect, Place place) {
        CompilerEnvirons settings = new CompilerEnvirons();
        settings.setLanguageVersion(Sandbox.versionOf(dialect));
        // Rhino sets a constant only once, even in a loop, so each is declared as a variable.
        StringBuilder runnable = new StringBuilder(text);
        Set<String> names = new HashSet<>();
        Set<String> calls = new TreeSet<>();
        Set<String> declared = new HashSet<>();
        try {
            AstRoot root = new Parser(settings).parse(CONST.matcher(text).replaceAll(LET), option, 1);
            root.visit(node -> {
                int at = node.getAbsolutePosition();
                if (node instanceof VariableDeclaration
                        && node.getType() == Token.LET
                        && text.startsWith("const", at)) {
                    runnable.replace(at, at + LET.length(), LET);
                } else if (node instanceof Name name && !isProperty(name)) {
                    names.add(name.getIdentifier());
                } else if (node instanceof FunctionCall call && call.getTarget() instanceof Name name) {
                    calls.add(name.getIdentifier());
                } else if (node instanceof FunctionNode function) {
                    declared.add(function.getName());
                }
                return true;
            });
        } catch (EvaluatorException e) {
            throw new Mistake(place, describe(e, e.details()) + ".", "");
        } catch (StackOverflowError e) {
            throw new Mistake(place, "the script is nested too deeply.", "");
        }
        calls.removeAll(declared);
        return new Code(option, runnable.toString(), names, calls);
    }

    @SuppressWarnings("ReferenceEquality") // In a.a, only the second node is the property.
    private static boolean isProperty(Name name) {
        return name.getParent() instanceof PropertyGet get && get.getProperty() == name;
    }

    /** An error's words with its line, and no full stop. */
    static String describe(RhinoException error, String words) {
        String part =
                "start".equals(error.sourceName()) || "end".equals(error.sourceName()) ? error.sourceName() + " " : "";
        return "line " + error.lineNumber() + " of the " + part + "script: "
                + Words.printable(words.replaceFirst("\\.$", ""));
    }

    Script compile(Context context) {
        return context.compileString(text, option, 1, null);
    }
}
