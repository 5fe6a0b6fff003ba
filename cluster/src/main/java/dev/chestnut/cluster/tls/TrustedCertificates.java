package dev.chestnut.cluster.tls;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Decides which servers' certificates a TLS connection accepts. */
public final class TrustedCertificates {
    private TrustedCertificates() {}

    /** Trusts the certificates in a PEM file or, given none, the JDK's authorities. */
    public static SSLContext of(@Nullable Path certificates) {
        try {
            if (certificates == null) {
                return SSLContext.getDefault();
            }
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            try (InputStream pem = Files.newInputStream(certificates)) {
                for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                    trusted.setCertificateEntry(Integer.toString(trusted.size()), each);
                }
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(trusted);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (IOException | GeneralSecurityException e) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "Cannot read PEM certificates from %s: %s".formatted(certificates, e.getMessage()),
                    e);
        }
    }
}
