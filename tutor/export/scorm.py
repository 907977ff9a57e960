"""A page as a SCORM 1.2 package of one SCO."""

from hashlib import sha256
from xml.sax.saxutils import escape

from tutor.characters import controls_spelt_out

_LONGEST_TITLE = 200  # by the schema
_MANIFEST = """\
<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="bayes-tutor-{code}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="homework" identifierref="page">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
    </resource>
  </resources>
</manifest>
"""


def scorm_package(title: str, page: str) -> dict[str, str]:
    """No identifier changes with the questions: an LMS files students' work under them."""
    text = controls_spelt_out(title)[:_LONGEST_TITLE]
    manifest = _MANIFEST.format(code=sha256(text.encode()).hexdigest()[:12], title=escape(text))
    return {"imsmanifest.xml": manifest, "index.html": page}
