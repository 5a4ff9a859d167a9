// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

import java.util.ArrayList;
import java.util.List;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfInt;
import org.opencv.xface.GalleryRecognizer;
import org.opencv.xface.L12D2PCANet;
import org.opencv.xface.Xface;

/** Trains, saves, loads and predicts through the Java bindings of an OpenCV with the module in its tree. */
public class InTree {
    public static void main(String[] args) {
        System.loadLibrary(Core.NATIVE_LIBRARY_NAME);

        List<Mat> faces = new ArrayList<>();
        for (int person = 0; person < 3; ++person) {
            faces.add(new Mat(112, 92, CvType.CV_8U));
            Core.randu(faces.get(person), 0, 256);
        }
        L12D2PCANet model = L12D2PCANet.create();
        model.train(faces, new MatOfInt(0, 1, 2));
        model.write("model.yml");

        GalleryRecognizer loaded = Xface.loadRecognizer("model.yml");
        for (int person = 0; person < 3; ++person)
            if (loaded.predict_label(faces.get(person)) != person)
                throw new AssertionError("Person " + person + " is not named rightly");
        System.out.println("Java names everybody rightly, on " + Xface.getInstructionSet());
    }
}
