package dev.jarferry.signing;

import dev.jarferry.model.Failure;
import java.math.BigInteger;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.spec.ECPrivateKeySpec;
import java.security.spec.KeySpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A private key with its public half. */
public final class SigningKey {
  private static final String LABEL = "PRIVATE KEY";

  /** The commonest length of a DER signature. */
  private static final int SIGNATURE_BYTES = 71;

  /** What "openssl ecparam -genkey" writes, in hexadecimal: the secret, then the curve's name. */
  private static final Pattern SEC1 =
      Pattern.compile("30..0201010420(.{64})a00a06082a8648ce3d030107.*");

  private final PrivateKey secret;
  private final VerifyingKey publicKey;

  private SigningKey(PrivateKey secret, VerifyingKey publicKey) {
    this.secret = secret;
    this.publicKey = publicKey;
  }

  public static SigningKey generate() {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(P256.PARAMETERS);
      KeyPair pair = generator.generateKeyPair();
      return new SigningKey(pair.getPrivate(), new VerifyingKey(pair.getPublic()));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Reads an operator's key, in either of openssl's unencrypted forms. */
  public static SigningKey read(Path file) {
    return Pem.read(file, pem -> withDerivedPublicKey(secretIn(pem)));
  }

  /** Reads what {@link #pem} wrote, whose second block saves deriving the public key. */
  static SigningKey readStored(Path file) {
    return Pem.read(
        file,
        pem ->
            pem.contains(VerifyingKey.LABEL)
                ? new SigningKey(secretIn(pem), VerifyingKey.parse(pem))
                : withDerivedPublicKey(secretIn(pem)));
  }

  public VerifyingKey publicKey() {
    return publicKey;
  }

  /** A signature that is always equally long, so that the tar header before it never varies. */
  public byte[] sign(byte[] content) {
    byte[] signature;
    do {
      signature = signOnce(secret, content);
    } while (signature.length != SIGNATURE_BYTES);
    return signature;
  }

  String pem() {
    return Pem.encode(LABEL, secret.getEncoded()) + publicKey.pem();
  }

  private static byte[] signOnce(PrivateKey secret, byte[] content) {
    try {
      Signature signer = Signature.getInstance(P256.SIGNATURE);
      signer.initSign(secret);
      signer.update(content);
      return signer.sign();
    } catch (GeneralSecurityException e) {
      throw unusable().causedBy(e);
    }
  }

  private static SigningKey withDerivedPublicKey(PrivateKey secret) {
    byte[] probe = {};
    byte[] signature = signOnce(secret, probe);
    try {
      return P256.publicCandidates(secret).stream()
          .map(VerifyingKey::new)
          .filter(candidate -> candidate.verifies(probe, signature))
          .map(found -> new SigningKey(secret, found))
          .findFirst()
          .orElseThrow(SigningKey::unusable);
    } catch (GeneralSecurityException e) {
      throw unusable().causedBy(e);
    }
  }

  private static PrivateKey secretIn(String pem) {
    if (pem.contains("ENCRYPTED")) {
      throw Failure.invalid(
          "the key is encrypted, and the daemon signs with nobody there to give a passphrase",
          "decrypt it with: openssl pkey -in KEY.pem -out plain.pem");
    }
    KeySpec spec =
        Pem.find(pem, LABEL)
            .<KeySpec>map(PKCS8EncodedKeySpec::new)
            .or(() -> Pem.find(pem, "EC " + LABEL).map(SigningKey::fromSec1))
            .orElseThrow(SigningKey::unusable);
    try {
      return Optional.of(P256.factory().generatePrivate(spec))
          .filter(P256::holds)
          .orElseThrow(SigningKey::unusable);
    } catch (GeneralSecurityException e) {
      throw unusable().causedBy(e);
    }
  }

  private static KeySpec fromSec1(byte[] encoded) {
    Matcher parts = SEC1.matcher(HexFormat.of().formatHex(encoded));
    if (!parts.matches()) {
      throw unusable();
    }
    return new ECPrivateKeySpec(new BigInteger(parts.group(1), 16), P256.PARAMETERS);
  }

  private static Failure unusable() {
    return Failure.invalid(
        "it is not an ECDSA P-256 private key in PEM",
        "make one with: openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256");
  }
}
