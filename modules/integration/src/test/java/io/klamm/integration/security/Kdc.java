package io.klamm.integration.security;

import io.klamm.integration.fixture.FreePort;
import java.nio.file.Path;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.client.KrbClient;
import org.apache.kerby.kerberos.kerb.server.SimpleKdcServer;

/** A real KDC on loopback. Until it is closed, this JVM's Kerberos settings are its own. */
final class Kdc implements AutoCloseable {
    private static final String REALM = "KLAMM.TEST";
    private static final String SETTINGS = "java.security.krb5.conf";

    private final SimpleKdcServer server = new SimpleKdcServer();
    private final Path folder;

    Kdc(Path folder) throws KrbException {
        this.folder = folder;
        server.setWorkDir(folder.toFile());
        server.setKdcRealm(REALM);
        server.setKdcHost("127.0.0.1");
        server.setAllowUdp(false);
        server.setKdcTcpPort(FreePort.take());
        server.init();
        server.start();
    }

    /** What another JVM needs to find it. */
    String jvmOption() {
        return "-D" + SETTINGS + "=" + System.getProperty(SETTINGS);
    }

    /** Gives the JAAS entry that logs in as the new principal. */
    String enrol(String principal) throws KrbException {
        return entry(principal, "useKeyTab=true storeKey=true keyTab=\"" + keytabOf(principal) + "\"");
    }

    /** Likewise, with a ticket as {@code kinit} leaves it. */
    String enrolWithCachedTicket(String principal) throws KrbException {
        Path cache = folder.resolve("tickets");
        KrbClient client = server.getKrbClient();
        client.storeTicket(
                client.requestTgt(principal + "@" + REALM, keytabOf(principal).toFile()), cache.toFile());
        return entry(principal, "useTicketCache=true doNotPrompt=true ticketCache=\"" + cache + "\"");
    }

    private Path keytabOf(String principal) throws KrbException {
        Path keytab = folder.resolve(principal.replace('/', '-') + ".keytab");
        server.createAndExportPrincipals(keytab.toFile(), principal + "@" + REALM);
        return keytab;
    }

    private static String entry(String principal, String options) {
        return "com.sun.security.auth.module.Krb5LoginModule required refreshKrb5Config=true " + options
                + " principal=\"" + principal + "@" + REALM + "\";";
    }

    @Override
    public void close() throws KrbException {
        server.stop();
        System.clearProperty(SETTINGS);
    }
}
