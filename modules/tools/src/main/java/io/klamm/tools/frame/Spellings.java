package io.klamm.tools.frame;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** For a command's {@code modelTransformer}, where Kafka's tool spells a flag unlike the others. */
public final class Spellings {
    private Spellings() {}

    /** Makes {@code names} the only names of the flag that is now known as {@code flag}. */
    public static CommandSpec rename(CommandSpec command, String flag, String... names) {
        OptionSpec option = command.findOption(flag);
        return command.remove(option).addOption(option.toBuilder().names(names).build());
    }
}
