package dev.samovar.cli;

import picocli.AutoComplete;
import picocli.CommandLine;

@CommandLine.Command(description = "Prints the script that completes commands in bash and zsh.")
final class CompletionCommand extends Command {
    @Override
    int run(Terminal terminal) {
        CommandLine all = new CommandLine(CommandLine.Model.CommandSpec.create().name("samovar"));
        Commands.NAMES.forEach(name -> all.addSubcommand(name, Commands.named(name)));
        terminal.out().print(AutoComplete.bash("samovar", all));
        return 0;
    }
}
