#include "io/document/document_file.hpp"
#include "io/document/read_document.hpp"
#include "io/mesh/mesh_fixtures.hpp"
#include "scene/bounds.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <zlib.h>

// These tests cover the formats that hold whole scenes (3MF, FBX and COLLADA), and what all mesh
// formats have in common.

using namespace hachure;
using namespace hachure::test;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinRel;

namespace {

/// This is a right triangle with an area of 0.1, at map coordinates that no float can hold.
constexpr std::array<Vec3, 3> farTriangle{
    {{512345, 5412345.1, 0}, {512346, 5412345.1, 0}, {512345, 5412345.3, 0}}};
constexpr std::array<Vec3, 3> nearTriangle{{{0, 0, 0}, {1, 0, 0}, {0, 0.2, 0}}};

/// Formats each point with `pattern`, and joins the results.
std::string formatPoints(std::span<const Vec3> points, std::string_view pattern) {
    std::string text;
    for (const Vec3& p : points)
        text += formatArguments(pattern, std::make_format_args(p.x, p.y, p.z));
    return text;
}

std::string threeMfModel(std::string_view resources, std::string_view build,
                         std::string_view attributes = "") {
    return formatText("<model {}><resources>{}</resources><build>{}</build></model>", attributes,
                      resources, build);
}

std::string threeMfObject(std::span<const Vec3> points, std::string_view attributes = "") {
    return formatText(
        R"(<object id="1" {}><mesh><vertices>{}</vertices><triangles><triangle v1="0" v2="1" v3="2"/></triangles></mesh></object>)",
        attributes, formatPoints(points, R"(<vertex x="{}" y="{}" z="{}"/>)"));
}

std::string threeMf(const std::string& root, const std::string& other = "") {
    return zipOf({{"_rels/.rels", R"(<Relationships><Relationship Target="/3D/a.model"
                      Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)"},
                  {"3D/a.model", root},
                  {"3D/Objects/b.model", other}});
}

constexpr std::string_view colladaInstance = R"(<instance_geometry url="#g"/>)";

/// `libraries` may hold an <asset> or further libraries.
std::string collada(std::span<const Vec3> points, std::string_view nodes,
                    std::string_view libraries = "") {
    return formatText(
        R"(<?xml version="1.0"?><COLLADA version="1.4.1">{}<library_geometries><geometry id="g"><mesh>
        <source id="p"><float_array id="a" count="9">{}</float_array><technique_common><accessor source="#a" count="3" stride="3">
        <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
        <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
        <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
        <library_visual_scenes><visual_scene id="s"><node id="top">{}</node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#s"/></scene></COLLADA>)",
        libraries, formatPoints(points, "{} {} {}\n"), nodes);
}

/// `settings` are global properties. The default makes the unit a metre.
std::string
textFbx(std::span<const Vec3> points, Vec3 translation, std::string_view connections = "",
        std::string_view settings = R"(P: "UnitScaleFactor", "double", "Number", "",100)") {
    std::string numbers = formatPoints(points, "{},{},{},\n");
    numbers.resize(numbers.size() - 2);
    return formatText(R"(; FBX 7.4.0 project file
        FBXHeaderExtension: {{
            FBXVersion: 7400
        }}
        GlobalSettings: {{
            Properties70: {{
                {}
            }}
        }}
        Objects: {{
            Geometry: 1, "Geometry::", "Mesh" {{
                Vertices: *9 {{
                    a: {}
                }}
                PolygonVertexIndex: *3 {{
                    a: 0,1,-3
                }}
            }}
            Model: 2, "Model::a", "Mesh" {{
                Properties70: {{
                    P: "Lcl Translation", "Lcl Translation", "", "A",{},{},{}
                }}
            }}
        }}
        Connections: {{
            C: "OO",2,0
            C: "OO",1,2
            {}
        }}
    )",
                      settings, numbers, translation.x, translation.y, translation.z, connections);
}

struct BinaryFbxRecord {
    std::string name;
    std::vector<std::string> values; ///< Each begins with the letter for its type.
    std::vector<BinaryFbxRecord> children{};

    void appendTo(std::string& file) const {
        const std::size_t start = file.size();
        std::string encoded;
        for (const std::string& value : values) encoded += value;
        file +=
            bytesOf<int>({0, static_cast<int>(values.size()), static_cast<int>(encoded.size())}) +
            static_cast<char>(name.size()) + name + encoded;
        for (const BinaryFbxRecord& child : children) child.appendTo(file);
        if (!children.empty()) file.append(13, '\0');
        file.replace(start, 4, bytesOf({static_cast<int>(file.size())}));
    }
};

std::string binaryFbx(std::span<const Vec3> points, Vec3 translation) {
    const auto text = [](const std::string& value) {
        return "S" + bytesOf({static_cast<int>(value.size())}) + value;
    };
    const auto id = [](std::int64_t value) { return "L" + bytesOf({value}); };
    const auto property = [&](const char* name, const char* type,
                              std::initializer_list<double> numbers) {
        BinaryFbxRecord record{"P", {text(name), text(type), text(""), text("")}};
        for (const double number : numbers) record.values.push_back("D" + bytesOf({number}));
        return BinaryFbxRecord{"Properties70", {}, {record}};
    };
    std::string deflated(200, '\0');
    uLongf size = deflated.size();
    compress(reinterpret_cast<Bytef*>(deflated.data()), &size,
             reinterpret_cast<const Bytef*>(points.data()), points.size_bytes());
    deflated.resize(size);

    std::string file = std::string("Kaydara FBX Binary  \0\x1a\0", 23) + bytesOf({7400});
    for (const BinaryFbxRecord& record : std::vector<BinaryFbxRecord>{
             {"FBXHeaderExtension", {}, {{"FBXVersion", {"I" + bytesOf({7400})}}}},
             {"GlobalSettings", {}, {property("UnitScaleFactor", "double", {100})}},
             {"Objects",
              {},
              {{"Geometry",
                {id(1), text("g"), text("Mesh")},
                {{"Vertices", {"d" + bytesOf({9, 1, static_cast<int>(size)}) + deflated}},
                 {"PolygonVertexIndex", {"i" + bytesOf({3, 0, 12, 0, 1, -3})}}}},
               {"Model",
                {id(2), text("m"), text("Mesh")},
                {property("Lcl Translation", "Lcl Translation",
                          {translation.x, translation.y, translation.z})}}}},
             {"Connections",
              {},
              {{"C", {text("OO"), id(2), id(0)}}, {"C", {text("OO"), id(1), id(2)}}}}}) {
        record.appendTo(file);
    }
    return file.append(13, '\0');
}

std::string plyHeader(std::string_view format) {
    return formatText("ply\nformat {} 1.0\nelement vertex 3\nproperty uchar red\nproperty int "
                      "x\nproperty double y\nproperty float z\n"
                      "element face 1\nproperty list uchar uchar vertex_indices\nend_header\n",
                      format);
}

/// Returns the far triangle in every format, placed by its vertices and also by a node if it can
/// be.
std::vector<std::pair<std::string, std::string>> farTriangleFiles() {
    const Vec3 corner = farTriangle[0];
    std::string binaryPly = plyHeader("binary_big_endian");
    for (const Vec3 p : farTriangle)
        binaryPly +=
            "a" + bytesOf({static_cast<int>(p.x)}, true) + bytesOf({p.y}, true) + bytesOf({0.0F});
    return {
        {"a.obj", "v 0 0 0\n" + formatPoints(farTriangle, "v {} {} {}\n") + "f 2 3 4\n"},
        {"exponents.obj", formatPoints(farTriangle, "v {:.12e} {:.12e} {}\n") + "f 1 2 3\n"},
        {"a.stl", "solid\nfacet normal 0 0 1\nouter loop\n" +
                      formatPoints(farTriangle, "vertex {} {} {}\n") +
                      "endloop\nendfacet\nendsolid\n"},
        {"a.off", "OFF\n4 1 0\n0 0 0\n" + formatPoints(farTriangle, "{} {} {}\n") + "3 1 2 3\n"},
        {"text.ply", plyHeader("ascii") + formatPoints(farTriangle, "9 {} {} {}\n") + "3 0 1 2\n"},
        {"binary.ply", binaryPly + bytesOf<char>({3, 0, 1, 2})},
        {"a.gltf",
         R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0, "translation": [512345, 5412345.1, 0], "scale": [1, 0.2, 1]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "bufferViews": [{"buffer": 0, "byteLength": 9}],
            "accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}],
            "buffers": [{"uri": "data:application/gltf-buffer;base64,AAAAAQAAAAEA", "byteLength": 9}]})"},
        {"a.3mf", threeMf(threeMfModel(threeMfObject(farTriangle), R"(<item objectid="1"/>)"))},
        {"vertices.dae", collada(farTriangle, colladaInstance)},
        {"translate.dae",
         collada(nearTriangle,
                 formatText("<translate>512345 5412345.1 0</translate>{}", colladaInstance))},
        {"matrix.dae",
         collada(nearTriangle,
                 formatText("<matrix>1 0 0 512345 0 1 0 5412345.1 0 0 1 0 0 0 0 1</matrix>{}",
                            colladaInstance))},
        {"text vertices.fbx", textFbx(farTriangle, Vec3(0))},
        {"text node.fbx", textFbx(nearTriangle, corner)},
        {"binary vertices.fbx", binaryFbx(farTriangle, Vec3(0))},
        {"binary node.fbx", binaryFbx(nearTriangle, corner)}};
}

} // namespace

TEST_CASE("A model far from the origin keeps its shape and its place in every format") {
    for (const auto& [name, bytes] : farTriangleFiles()) {
        CAPTURE(name);
        const MeshFile file = MeshReader().readFile(name, bytes, UpAxis::Z);
        CHECK_THAT(surfaceArea(file.mesh), WithinRel(0.1, 1e-5));
        const Bounds3 box = positionBounds(file.mesh, file.origin);
        CHECK(glm::distance(box.min, farTriangle[0]) < 1e-6);
        CHECK(glm::distance(box.max, Vec3(512346, 5412345.3, 0)) < 1e-6);
    }
}

TEST_CASE("A concave face far from the origin is triangulated as it is near it") {
    std::string obj;
    for (const Vec2 p : {Vec2(0, 0), {0.04, 0}, {0.01, 0.01}, {0, 0.04}})
        obj += formatText("v {} {} 0\n", 512345 + p.x, 5412345 + p.y);
    for (const char* face : {"f 1 2 3 4\n", "f 2 3 4 1\n"}) {
        CHECK_THAT(surfaceArea(MeshReader().read("a.obj", obj + face)), WithinRel(4e-4, 1e-4));
    }
}

TEST_CASE("A far model keeps its place through a scene's transform and through saving") {
    MeshReader reader;
    const Path obj = reader.folder.write("a.obj", farTriangleFiles()[0].second);
    const Path scene = reader.folder.write("a.json", R"({"hachure": 1, "objects": [
        {"type": "mesh", "file": "a.obj", "scale": 2, "rotate": [0, 0, 90], "translate": [1, 0, 0]}]})");
    for (const auto& [path, expected] :
         {std::pair{obj, Bounds3{farTriangle[0], {512346, 5412345.3, 0}}},
          {scene, Bounds3{{-10824689.6, 1024690, 0}, {-10824689.2, 1024692, 0}}}}) {
        writeDocument(readDocument(path, {.upAxis = UpAxis::Z}, reader.progress),
                      reader.folder / "a.hachure", reader.progress);
        const Bounds3 box =
            bounds(readDocument(reader.folder / "a.hachure", {}, reader.progress).scene.objects);
        CHECK(glm::distance(box.min, expected.min) + glm::distance(box.max, expected.max) < 1e-6);
    }
}

TEST_CASE(
    "A 3MF file is read in millimetres, with its colours and the components of other models") {
    const std::string part = threeMfModel(
        R"(<basematerials id="2"><base displaycolor="#000000"/><base displaycolor="#FF0000"/></basematerials>)" +
            threeMfObject(nearTriangle, R"(pid="2" pindex="1")"),
        "");
    const std::string root = threeMfModel(
        R"(<object id="1"><components>
            <component p:path="/3D/Objects/b.model" objectid="1"/>
            <component p:path="/3D/Objects/b.model" objectid="1" transform="0 1 0 -1 0 0 0 0 1 0 0 2"/></components></object>)",
        R"(<item objectid="1" transform="2 0 0 0 1 0 0 0 1 1 0 0"/>)",
        R"(unit="centimeter" requiredextensions="p" xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06")");
    const Mesh mesh = MeshReader().read("a.3mf", threeMf(root, part));
    CHECK(positionBounds(mesh) == Bounds3{{6, 0, 0}, {30, 10, 20}});
    CHECK(mesh.materials.at(mesh.triangleMaterials.at(1)).material.color == Rgb(1, 0, 0));
}

TEST_CASE("FBX and COLLADA are read in metres, with the up axis that they state") {
    const std::array<Vec3, 3> upright{{{0, 0, 0}, {100, 0, 0}, {0, 50, 200}}};
    const std::string zUp = R"(P: "UpAxis", "int", "Integer", "",2
        P: "FrontAxis", "int", "Integer", "",1
        P: "FrontAxisSign", "int", "Integer", "",-1)";
    for (const auto& [name, bytes] :
         {std::pair{"a.fbx", textFbx(upright, Vec3(0), "", zUp)},
          {"a.dae", collada(upright, colladaInstance,
                            R"(<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>)")}}) {
        CAPTURE(name);
        for (const UpAxis up : {UpAxis::Auto, UpAxis::Z}) {
            CHECK(glm::distance(upperCorner(MeshReader().read(name, bytes, up)), Vec3f(1, 0.5, 2)) <
                  1e-6);
        }
    }
}

TEST_CASE("A skinned COLLADA mesh is placed by its joints") {
    const std::string controller = R"(<library_controllers><controller id="c"><skin source="#g">
        <bind_shape_matrix>1 0 0 0 0 5 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>
        <source id="j"><Name_array id="ja" count="1">bone</Name_array><technique_common><accessor source="#ja" count="1"><param type="name"/></accessor></technique_common></source>
        <source id="m"><float_array id="ma" count="16">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</float_array><technique_common><accessor source="#ma" count="1" stride="16"><param type="float4x4"/></accessor></technique_common></source>
        <source id="w"><float_array id="wa" count="1">1</float_array><technique_common><accessor source="#wa" count="1"><param type="float"/></accessor></technique_common></source>
        <joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#m"/></joints>
        <vertex_weights count="3"><input semantic="JOINT" source="#j" offset="0"/><input semantic="WEIGHT" source="#w" offset="1"/>
        <vcount>1 1 1</vcount><v>0 0 0 0 0 0</v></vertex_weights></skin></controller></library_controllers>)";
    const std::string nodes =
        R"(<node id="bone" sid="bone" type="JOINT"><translate>2 0 0</translate></node><node id="body"><instance_controller url="#c"/></node>)";
    CHECK(glm::distance(
              upperCorner(MeshReader().read("a.dae", collada(nearTriangle, nodes, controller))),
              Vec3f(3, 0, 1)) < 1e-6);
}

TEST_CASE("A scene file that is damaged or expands without end is refused in one line") {
    std::string doubling = "<library_nodes>";
    for (int i = 0; i < 40; ++i) {
        doubling += formatText(
            R"(<node id="n{0}"><instance_node url="#n{1}"/><instance_node url="#n{1}"/></node>)", i,
            i + 1);
    }
    const auto edited = [](std::string text, std::string_view old, std::string_view with) {
        return text.replace(text.find(old), old.size(), with);
    };
    const std::string dae = collada(nearTriangle, colladaInstance);
    const std::string item = R"(<item objectid="1"/>)";
    for (const auto& [name, bytes, message] : std::vector<std::array<std::string, 3>>{
             {"a.dae", collada(nearTriangle, R"(<instance_node url="#top"/>)"), "contains itself"},
             {"a.dae",
              collada(nearTriangle, R"(<instance_node url="#n0"/>)", doubling + "</library_nodes>"),
              "past the limit"},
             {"a.dae", edited(dae, R"(count="9")", R"(count="2000000000")"), "no room for"},
             {"a.dae", edited(dae, R"(stride="3")", R"(stride="300")"), "past the end"},
             {"a.dae", edited(dae, "<p>0 1 2", "<p>0 e1 2"), "whole numbers"},
             {"a.dae", edited(dae, "<p>0 1 2", "<p>0 1.0 2"), "whole numbers"},
             {"a.dae", edited(dae, "<p>0 1 2", "<p>0 1 2&#1;"), "whole numbers"},
             {"a.dae", edited(dae, "</p>", "</p><ph><p>x</p></ph>"), "whole numbers"},
             {"a.dae", dae.substr(0, dae.size() / 2), "not valid XML"},
             {"a.fbx", textFbx(nearTriangle, Vec3(0), R"(C: "OO",2,2)"), "contains itself"},
             {"a.fbx", textFbx(nearTriangle, Vec3(0), R"(C: "OO",02,002)"), "contains itself"},
             {"a.fbx", textFbx(nearTriangle, Vec3(0), R"(C: "XY",2,2)"), "contains itself"},
             {"a.fbx", textFbx(nearTriangle, Vec3(0), R"(C: "OP",2,2,"")"), "contains itself"},
             {"a.fbx", textFbx(nearTriangle, Vec3(0), "\fC: \"OO\",2,\f2"), "contains itself"},
             {"a.fbx", textFbx(nearTriangle, Vec3(0), R"(C: "OO",2,2x)"), "not a whole number"},
             {"a.fbx", textFbx(nearTriangle, Vec3(0), R"(C: "OO",2,99999999999999999999)"),
              "not a whole number"},
             {"a.fbx", edited(textFbx(nearTriangle, Vec3(0)), "*9", "*2000000000"), "no room for"},
             {"a.fbx", edited(textFbx(nearTriangle, Vec3(0)), "7400", "6100"), "FBX 2011 or later"},
             {"a.fbx",
              edited(binaryFbx(nearTriangle, Vec3(0)), "d" + bytesOf({9}),
                     "d" + bytesOf({900'000'000})),
              "no room for"},
             {"a.fbx", binaryFbx(nearTriangle, Vec3(0)).substr(0, 300), "cut short"},
             {"a.3mf",
              threeMf(threeMfModel(
                  R"(<object id="1"><components><component objectid="1"/></components></object>)",
                  item)),
              "contains itself"},
             {"a.3mf", threeMf(threeMfModel("", R"(<item objectid="1" p:path="/../b.obj"/>)")),
              "is missing"},
             {"a.3mf", threeMf(threeMfModel(threeMfObject(std::span(nearTriangle).first(2)), item)),
              "missing vertex"},
             {"a.3mf", dae, "not a 3MF file"}}) {
        CAPTURE(bytes);
        CHECK_THROWS_WITH(MeshReader().read(name, bytes), ContainsSubstring(name + ": ") &&
                                                              ContainsSubstring(message) &&
                                                              !ContainsSubstring("\n"));
    }
}
