package dev.jarferry.signing;

import java.math.BigInteger;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.interfaces.ECKey;
import java.security.spec.ECFieldFp;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.ECParameterSpec;
import java.security.spec.ECPoint;
import java.security.spec.ECPublicKeySpec;
import java.security.spec.EllipticCurve;
import java.util.List;
import javax.crypto.KeyAgreement;

/** The one curve that bundles are signed on. */
final class P256 {
  static final String SIGNATURE = "SHA256withECDSA";
  static final ECParameterSpec PARAMETERS = parameters();

  private P256() {}

  static KeyFactory factory() throws GeneralSecurityException {
    return KeyFactory.getInstance("EC");
  }

  static boolean holds(Object key) {
    return key instanceof ECKey ec && ec.getParams().getCurve().equals(PARAMETERS.getCurve());
  }

  /**
   * Two keys, one of which is the public half of {@code secret}. The JDK cannot derive it, but a
   * key agreement with the generator gives its x, and the curve has two points there.
   */
  static List<PublicKey> publicCandidates(PrivateKey secret) throws GeneralSecurityException {
    KeyAgreement agreement = KeyAgreement.getInstance("ECDH");
    agreement.init(secret);
    agreement.doPhase(keyAt(PARAMETERS.getGenerator()), true);
    BigInteger x = new BigInteger(1, agreement.generateSecret());
    EllipticCurve curve = PARAMETERS.getCurve();
    BigInteger p = ((ECFieldFp) curve.getField()).getP();
    BigInteger ySquared = x.pow(3).add(curve.getA().multiply(x)).add(curve.getB());
    BigInteger y = ySquared.modPow(p.add(BigInteger.ONE).shiftRight(2), p);
    return List.of(keyAt(new ECPoint(x, y)), keyAt(new ECPoint(x, p.subtract(y))));
  }

  private static PublicKey keyAt(ECPoint point) throws GeneralSecurityException {
    return factory().generatePublic(new ECPublicKeySpec(point, PARAMETERS));
  }

  private static ECParameterSpec parameters() {
    try {
      AlgorithmParameters parameters = AlgorithmParameters.getInstance("EC");
      parameters.init(new ECGenParameterSpec("secp256r1"));
      return parameters.getParameterSpec(ECParameterSpec.class);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
