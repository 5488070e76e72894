package dev.jarferry.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jarferry.io.FileStamp;
import dev.jarferry.io.TextFiles;
import dev.jarferry.model.DaemonSettings;
import dev.jarferry.model.Failure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** The server's certificate and key, read from PEM files and read again when they change. */
final class TlsIdentity {
  private static final Pattern PKCS8 =
      Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END PRIVATE KEY-----");

  private final DaemonSettings.Tls files;
  private List<Optional<FileStamp>> stamps = List.of();

  TlsIdentity(DaemonSettings.Tls files) {
    this.files = files;
  }

  /** Whether a file has changed since {@link #load} last looked. */
  boolean hasChanged() {
    return !stamps.equals(currentStamps());
  }

  SSLContext load() {
    stamps = currentStamps();
    Certificate[] chain = chain();
    try {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      char[] noPassword = {};
      store.setKeyEntry("server", keyFor(chain[0].getPublicKey()), noPassword, chain);
      KeyManagerFactory keys =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, noPassword);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), null, null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw wrongCertificate(String.valueOf(e.getMessage()));
    }
  }

  private Certificate[] chain() {
    // The file may hold the key too, which Java's parser would stumble over.
    String pem = PKCS8.matcher(read(files.certificate(), "tls.certificate")).replaceAll("").strip();
    try {
      Certificate[] chain =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(new ByteArrayInputStream(pem.getBytes(UTF_8)))
              .toArray(Certificate[]::new);
      if (chain.length == 0) {
        throw wrongCertificate("it is empty");
      }
      return chain;
    } catch (GeneralSecurityException e) {
      throw wrongCertificate(String.valueOf(e.getMessage()));
    }
  }

  /** Half-way through a renewal the two files do not match, and no client could connect. */
  private PrivateKey keyFor(PublicKey certified) {
    Matcher pem = PKCS8.matcher(read(files.key(), "tls.key"));
    if (!pem.find()) {
      throw Failure.invalid(
          "tls.key: " + files.key() + " has no unencrypted PKCS #8 key (BEGIN PRIVATE KEY)",
          "convert it: openssl pkey -in " + files.key() + " -out NEW.pem");
    }
    Failure mismatch =
        Failure.invalid(
            "tls.key: "
                + files.key()
                + " is not the key of the first certificate in "
                + files.certificate(),
            "give the key that the certificate was made for");
    try {
      String algorithm = certified.getAlgorithm();
      PrivateKey key =
          KeyFactory.getInstance(algorithm)
              .generatePrivate(
                  new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem.group(1))));
      Signature proof =
          Signature.getInstance(
              Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA")
                  .getOrDefault(algorithm, algorithm));
      proof.initSign(key);
      byte[] signed = proof.sign();
      proof.initVerify(certified);
      if (!proof.verify(signed)) {
        throw mismatch;
      }
      return key;
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw mismatch.causedBy(e);
    }
  }

  private Failure wrongCertificate(String reason) {
    return Failure.invalid(
        "tls.certificate: " + files.certificate() + " is not a chain of certificates: " + reason,
        "give a PEM file with the server's certificate first, and then its issuers");
  }

  private static String read(Path file, String setting) {
    try {
      return TextFiles.read(file);
    } catch (Failure unreadable) {
      throw unreadable.at(setting);
    }
  }

  private List<Optional<FileStamp>> currentStamps() {
    return List.of(FileStamp.of(files.certificate()), FileStamp.of(files.key()));
  }
}
