package io.klamm.group.state;

import io.klamm.core.api.Caller;

/** What a group keeps of a member's connection. */
public final class ClientNames {
    /** Of the client id that is kept, and of the part of a member id that is made from it. */
    private static final int MAX_NAME_CHARS = 1000;

    private ClientNames() {}

    public static String host(Caller caller) {
        return "/" + caller.address().getHostAddress();
    }

    public static String clip(String name) {
        if (name.length() <= MAX_NAME_CHARS) {
            return name;
        }
        // Half a surrogate pair would come back from the client as another character.
        boolean splitsPair = Character.isLowSurrogate(name.charAt(MAX_NAME_CHARS));
        return name.substring(0, splitsPair ? MAX_NAME_CHARS - 1 : MAX_NAME_CHARS);
    }
}
